//! Stands in for the GPU renderer in a program that is built without it. No value of these types can exist.
#![allow(missing_docs)]

use crate::{Bounds, DrawList, Frame, Textures};

pub enum GpuRenderer {}

impl GpuRenderer {
    pub fn new(_: bool) -> Result<Self, String> {
        Err("this program was built without the cargo feature `gpu`".into())
    }

    pub fn adapter(&self) -> String {
        match *self {}
    }

    pub fn render(&mut self, _: &DrawList, _: &Textures) -> Result<(), String> {
        match *self {}
    }

    pub fn draw_calls(&self) -> usize {
        match *self {}
    }

    pub fn wait(&self) -> Result<(), String> {
        match *self {}
    }

    pub fn frame(&self) -> Result<Frame, String> {
        match *self {}
    }
}

pub enum GpuWindow {}

impl GpuWindow {
    pub fn new<W>(renderer: &GpuRenderer, _: W) -> Result<Self, String> {
        match *renderer {}
    }

    pub fn present(&mut self, _: &GpuRenderer, _: [u32; 2], _: Bounds) -> Result<(), String> {
        match *self {}
    }
}

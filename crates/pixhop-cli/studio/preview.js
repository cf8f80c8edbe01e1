// Runs in the game's frame, before its loader. It takes the game's files and the sliders from the studio around it.
"use strict";

Object.assign(globalThis, Reflect.get(parent, "pixhopPreview"));
// A browser would leave the page to show a file that is dropped on the frame, so the studio is told to take it.
addEventListener("dragenter", () => parent.document.body.classList.add("dragging"));

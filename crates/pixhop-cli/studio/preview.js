// Runs in the game's frame, before its loader. It takes the game's files and the sliders from the studio around it.
"use strict";

const { listenForDrops, ...fromTheStudio } = Reflect.get(parent, "pixhopPreview");
Object.assign(globalThis, fromTheStudio);
// A browser would otherwise show a file that is dropped on the frame.
listenForDrops(window);

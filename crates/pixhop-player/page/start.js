// Starts the game. The engine's web platform calls the functions of `pixhop`.
"use strict";
/* global fetchGame, download, canvas, showError, showNotice, clearButtons, addButton, toggleFullScreen, showControls */
/* global setFullScreen, isFullScreen, setTyping, takeTyped, takeKeyName, saveFile, offerReplay */

/** The flags of every game that make sense in an address. A host may add parameters of its own. */
const FLAGS = ["seed", "ticks", "set", "replay", "resume", "pause-at", "trace", "headless", "redraw-all"];
const SWITCHES = ["headless", "redraw-all"];

const query = new URLSearchParams(location.search);
const args = [...query]
  .filter(([name]) => FLAGS.includes(name))
  .map(([name, value]) => (SWITCHES.includes(name) ? `--${name}` : `--${name}=${value}`));
/** @type {Map<string, Uint8Array>} */
const files = new Map();

/** @type {() => Promise<void>} */
async function start() {
  const run = await fetchGame(files);
  const replay = query.get("replay") ?? query.get("resume");
  if (replay && !files.has(replay)) {
    if (new URL(replay, location.href).origin !== location.origin) {
      throw new Error(`${replay}: a replay must be on the same host as the game`);
    }
    files.set(replay, await download(replay, replay));
  }
  // Without this, an iPhone takes a game's sound for a ring tone, which its silent switch mutes.
  const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
  if (audioSession) {
    audioSession.type = "playback";
  }
  await run();
  showControls();
}

// Only the game's own errors, since browsers and hosts inject scripts too.
addEventListener("error", (event) => {
  const isOurs = event.filename.includes("/game.js") || event.filename.startsWith("data:");
  if (isOurs || event.error instanceof WebAssembly.RuntimeError) {
    showError(event.message);
  }
});
start().catch((error) => showError(error.message));

// This comes last, so that the page can tell from it that the whole loader has arrived.
Object.assign(globalThis, {
  pixhop: {
    files: () => files,
    args: () => args,
    canvas: () => canvas,
    showError,
    showNotice,
    saveFile,
    offerReplay,
    clearButtons,
    addButton,
    toggleFullScreen,
    setFullScreen,
    isFullScreen,
    setTyping,
    takeTyped,
    takeKeyName,
  },
});

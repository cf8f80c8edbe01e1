// Fetches the game and its assets, and starts it. The engine's web platform calls the functions of `pixhop`.
"use strict";

(() => {
  /** The flags of every game that make sense in an address. A host may add parameters of its own. */
  const FLAGS = ["seed", "ticks", "set", "replay", "trace", "headless", "redraw-all"];
  const SWITCHES = ["headless", "redraw-all"];

  /** @type {(id: string) => HTMLElement} */
  const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const progress = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
  const version = new URL(/** @type {HTMLScriptElement} */ (document.currentScript).src).search;
  const query = new URLSearchParams(location.search);
  /** @type {Map<string, Uint8Array>} */
  const files = new Map();

  /** @type {(message: string) => void} */
  function showError(message) {
    // A panic is followed by a trap, which says less.
    if (element("error").hidden) {
      console.error(message);
      element("error").textContent = message;
      element("error").hidden = false;
      element("loading").hidden = true;
    }
  }

  /** @type {() => void} */
  function toggleFullScreen() {
    if (document.fullscreenEnabled) {
      const change = document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen();
      change.catch(console.warn);
    }
  }

  /** @type {(address: string) => Promise<Uint8Array<ArrayBuffer>>} */
  async function download(address) {
    const response = await fetch(address, { mode: "same-origin" });
    if (!response.ok || !response.body) {
      throw new Error(`${address.split("?")[0]}: the server answered ${response.status}`);
    }
    const counter = new TransformStream({
      transform(chunk, stream) {
        progress.value += chunk.length;
        stream.enqueue(chunk);
      },
    });
    return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
  }

  /** @type {(bundle: Uint8Array) => void} */
  function unpack(bundle) {
    let at = bundle.indexOf(10) + 1;
    for (const [path, length] of JSON.parse(new TextDecoder().decode(bundle.subarray(0, at)))) {
      files.set(path, bundle.subarray(at, (at += length)));
    }
  }

  /** @type {() => Promise<void>} */
  async function start() {
    if (location.protocol === "file:") {
      throw new Error("a browser runs it only from a server. Try `pixhop export web --serve`.");
    }
    const [glue, program, bundle] = await Promise.all([
      import(`./game.js${version}`),
      download(`game.wasm${version}`),
      download(`assets.bin${version}`),
    ]);
    unpack(bundle);
    const replay = query.get("replay");
    if (replay && !files.has(replay)) {
      files.set(replay, await download(replay));
    }
    await glue.default({ module_or_path: program });
    element("loading").hidden = true;
    element("full-screen").hidden = !document.fullscreenEnabled;
  }

  const args = [...query]
    .filter(([name]) => FLAGS.includes(name))
    .map(([name, value]) => (SWITCHES.includes(name) ? `--${name}` : `--${name}=${value}`));
  const canvas = document.querySelector("canvas");
  Object.assign(globalThis, {
    pixhop: { files: () => files, args: () => args, canvas: () => canvas, showError, toggleFullScreen },
  });
  element("full-screen").addEventListener("pointerdown", (event) => {
    event.stopPropagation();
    event.preventDefault();
  });
  element("full-screen").addEventListener("click", toggleFullScreen);
  // Only the game's own errors, since browsers and hosts inject scripts too.
  addEventListener("error", (event) => {
    if (event.error instanceof WebAssembly.RuntimeError || event.filename.includes("/game.js")) {
      showError(event.message);
    }
  });
  start().catch((error) => showError(`The game cannot start: ${error.message}`));
})();

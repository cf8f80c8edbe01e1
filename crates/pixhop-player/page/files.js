// Fetches the game's files, and says in plain words what is wrong with one.
"use strict";
/* exported fetchGame, download */

/**
 * What the exporter says of the game. `packed.js` holds the same files as addresses that are their own data.
 * @type {{version: string, sizes: Record<string, number>, hasPackedCopy: boolean}}
 */
const contents = JSON.parse(document.getElementById("contents")?.textContent ?? "");
const progress = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const page = /** @type {{pixhopPacked?: Record<string, string>}} */ (globalThis);
const LINE_END = 10;

/** @type {(name: string, fault: string) => Error} */
function faultyPart(name, fault) {
  return new Error(`The game cannot start, because a part of it (${name}) ${fault}.`);
}

/** @type {(name: string) => Error} */
function damagedPart(name) {
  return faultyPart(name, "was cut short or damaged on the way");
}

/** @type {(bytes: number) => void} */
function countProgress(bytes) {
  progress.value += bytes;
  for (const wait of document.getElementById("stalled")?.getAnimations() ?? []) {
    wait.currentTime = 0;
  }
}

/** @type {(name: string, address: string) => Promise<Uint8Array<ArrayBuffer>>} */
async function download(name, address) {
  // The cache is checked with the server, or trying again would get the same bad copy.
  const response = await fetch(address, { cache: "no-cache" }).catch(() => null);
  if (!response) {
    throw faultyPart(name, "could not be fetched. Check your connection");
  }
  if (!response.ok || !response.body) {
    throw faultyPart(name, `is missing: the server answered ${response.status}`);
  }
  const counter = new TransformStream({
    transform(chunk, stream) {
      countProgress(chunk.length);
      stream.enqueue(chunk);
    },
  });
  const bytes = await new Response(response.body.pipeThrough(counter)).arrayBuffer().catch(() => null);
  if (!bytes) {
    throw damagedPart(name);
  }
  return new Uint8Array(bytes);
}

/**
 * A sandboxed frame, or a page that is opened from a disk, may fetch nothing. It may still run a script.
 * @type {() => Promise<void>}
 */
async function loadPackedCopy() {
  const script = document.createElement("script");
  script.src = `packed.js?v=${contents.version}`;
  // A script tells nothing of how far it has come.
  progress.removeAttribute("value");
  await new Promise((resolve, reject) => {
    script.onload = resolve;
    script.onerror = () => reject(faultyPart("packed.js", "is missing or could not be fetched"));
    document.body.append(script);
  });
  if (!page.pixhopPacked) {
    throw damagedPart("packed.js");
  }
}

/**
 * A bundle is a line of JSON with each file's path and length, and then their bytes.
 * @type {(bundle: Uint8Array, files: Map<string, Uint8Array>) => void}
 */
function unpack(bundle, files) {
  let at = bundle.indexOf(LINE_END) + 1;
  try {
    for (const [path, length] of JSON.parse(new TextDecoder().decode(bundle.subarray(0, at)))) {
      files.set(path, bundle.subarray(at, at + length));
      at += length;
    }
  } catch {
    throw damagedPart("assets.bin");
  }
  if (at !== bundle.length) {
    throw damagedPart("assets.bin");
  }
}

/**
 * Puts the assets in `files`, and gives a function that runs the game.
 * @type {(files: Map<string, Uint8Array>) => Promise<() => Promise<void>>}
 */
async function fetchGame(files) {
  if (typeof WebAssembly === "undefined") {
    throw new Error("The game needs WebAssembly, which is turned off in this browser.");
  }
  const isWalledIn = origin === "null" || location.protocol === "file:";
  if (isWalledIn && !page.pixhopPacked && contents.hasPackedCopy) {
    await loadPackedCopy();
  } else if (!page.pixhopPacked && location.protocol === "file:") {
    throw new Error("A game of this size runs only from a server. Try `pixhop export web --serve`.");
  }
  /** @type {(name: string) => string} */
  const addressOf = (name) => page.pixhopPacked?.[name] ?? `./${name}?v=${contents.version}`;
  progress.max = Object.values(contents.sizes).reduce((sum, size) => sum + size);
  const names = ["game.wasm", "assets.bin", "game.js"];
  const [program, bundle] = await Promise.all(names.map((name) => download(name, addressOf(name))));
  unpack(bundle, files);
  if (program.length !== contents.sizes["game.wasm"]) {
    throw damagedPart("game.wasm");
  }
  const module = await WebAssembly.compile(program).catch(() => {
    throw new Error("The game cannot start. This browser is too old for it, or game.wasm is damaged.");
  });
  const glue = await import(addressOf("game.js")).catch(() => null);
  if (!glue?.default) {
    throw damagedPart("game.js");
  }
  delete page.pixhopPacked;
  return () => glue.default({ module_or_path: module });
}

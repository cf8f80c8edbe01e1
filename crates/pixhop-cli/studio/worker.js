// Does one job with the player's program, away from the page, so that a long one can be stopped.

/** A game in a browser reads only UTF-8, so these are made that. */
const TEXT = /\.(tmx|tsx|tx|tmj|tsj|tj|tiled-project|world|ldtk|ldtkl|json|xml)$/i;

/** @type {(path: string, bytes: Uint8Array<ArrayBuffer>) => Uint8Array} */
function inUtf8(path, bytes) {
  // This reader follows a byte-order mark.
  return TEXT.test(path) ? new TextEncoder().encode(new FileReaderSync().readAsText(new Blob([bytes]))) : bytes;
}

addEventListener("message", async ({ data: { program, glue, files, name, args } }) => {
  const assets = new Map([...files].map(([path, bytes]) => [`assets/${path}`, inUtf8(path, bytes)]));
  Object.assign(globalThis, {
    pixhop: { files: () => assets },
    pixhopStudio: {
      progress: (/** @type {number} */ states) => postMessage({ states }),
      fail: (/** @type {string} */ error) => postMessage({ error }),
    },
  });
  try {
    const player = await import(glue);
    await player.default({ module_or_path: program });
    postMessage({ answer: player[name](...args) });
  } catch (error) {
    postMessage({ error: error instanceof Error ? error.message : String(error) });
  }
});

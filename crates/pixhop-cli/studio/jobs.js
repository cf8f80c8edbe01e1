// Has a worker do a job. Each job gets a fresh one, since a program takes its files only once.

/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Files */

/** @type {Map<string, Promise<Uint8Array<ArrayBuffer>>>} */
const fetched = new Map();
/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/**
 * One of the studio's own files.
 * @type {(name: string) => Promise<Uint8Array<ArrayBuffer>>}
 */
export function ownFile(name) {
  const fetchIt = async () => {
    const response = await fetch(name, { cache: "no-cache" }).catch(() => null);
    if (!response?.ok) {
      fetched.delete(name);
      compiled = undefined;
      throw new Error(`A part of this page (${name}) could not be fetched. Check your connection, and try again.`);
    }
    return new Uint8Array(await response.arrayBuffer());
  };
  const bytes = fetched.get(name) ?? fetchIt();
  fetched.set(name, bytes);
  return bytes;
}

/** @type {() => Promise<WebAssembly.Module>} */
export function program() {
  compiled ??= ownFile("game.wasm").then((bytes) => WebAssembly.compile(bytes));
  return compiled;
}

/**
 * Calls a function of the player with these files. It is rejected with the signal's reason if that stops it.
 * @type {(name: string, args: unknown[], files: Files, signal: AbortSignal, onProgress?: (states: number) => void) => Promise<any>}
 */
export async function job(name, args, files, signal, onProgress) {
  const [module, script] = await Promise.all([program(), ownFile("game.js")]);
  signal.throwIfAborted();
  const glue = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker("worker.js", { type: "module" });
  try {
    return await new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      worker.onerror = () => reject(new Error("A part of this page (worker.js) could not be run."));
      worker.onmessage = ({ data }) => {
        if ("states" in data) {
          onProgress?.(data.states);
        } else if ("error" in data) {
          reject(new Error(data.error));
        } else {
          resolve(data.answer);
        }
      };
      worker.postMessage({ program: module, glue, files, name, args });
    });
  } finally {
    worker.terminate();
    URL.revokeObjectURL(glue);
  }
}

// Turns what is dropped or chosen into files by their paths, and refuses too much before reading any of it.
import { job } from "./jobs.js";

/** @typedef {import("./jobs.js").Files} Files */
/** @typedef {[path: string, file: File][]} Chosen */

/** Only files that a game could use are read. */
const ENDINGS = [
  ...["tmx", "tsx", "tx", "tmj", "tsj", "tj", "tiled-project", "world", "ldtk", "ldtkl", "json", "xml"],
  ...["png", "jpg", "jpeg", "gif", "bmp", "ase", "aseprite", "wav", "ogg", "mp3", "flac"],
];
const MOST_FILES = 5000;
const MOST_ENTRIES = 20000;
const MOST_MEGABYTES = 200;
const MEGABYTE = 1e6;
const SMALLER = "Use a folder with only the game's files in it.";

/** @type {(path: string) => string} */
export function fileName(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** @type {(path: string) => string} */
function ending(path) {
  return path.slice(path.lastIndexOf(".") + 1).toLowerCase();
}

/** @type {(name: string) => boolean} */
function isHidden(name) {
  return name.startsWith(".") || name === "__MACOSX";
}

/**
 * Call this during the drop itself, since a browser forgets its items afterwards.
 * @type {(transfer: DataTransfer) => Promise<Chosen>}
 */
export async function fromDrop(transfer) {
  const waiting = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (waiting.length === 0) {
    return fromList(transfer.files);
  }
  /** @type {FileSystemFileEntry[]} */
  const entries = [];
  let seen = 0;
  for (let entry = waiting.pop(); entry; entry = waiting.pop()) {
    if (entry.isFile) {
      entries.push(/** @type {FileSystemFileEntry} */ (entry));
      continue;
    }
    // A folder gives its entries some at a time.
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** @type {() => Promise<FileSystemEntry[]>} */
    const readSome = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    for (let some = await readSome(); some.length > 0; some = await readSome()) {
      waiting.push(...some.filter((inside) => !isHidden(inside.name)));
      seen += some.length;
      if (seen > MOST_ENTRIES) {
        throw new Error(`That folder has more than ${MOST_ENTRIES} files in it. ${SMALLER}`);
      }
    }
  }
  const useful = entries.filter((entry) => [...ENDINGS, "zip"].includes(ending(entry.name)));
  checkCount(useful.length);
  /** @type {(entry: FileSystemFileEntry) => Promise<Chosen[0]>} */
  const open = (entry) => new Promise((resolve, reject) => entry.file((file) => resolve([entry.fullPath.slice(1), file]), reject));
  return Promise.all(useful.map(open));
}

/** @type {(list: FileList | null) => Chosen} */
export function fromList(list) {
  return [...(list ?? [])].map((file) => [file.webkitRelativePath || file.name, file]);
}

/** @type {(count: number) => void} */
function checkCount(count) {
  if (count > MOST_FILES) {
    throw new Error(`That is ${count} maps, images and sounds, and the limit is ${MOST_FILES}. ${SMALLER}`);
  }
}

/** @type {(chosen: Chosen) => void} */
function checkSize(chosen) {
  checkCount(chosen.length);
  const megabytes = Math.ceil(chosen.reduce((sum, [, file]) => sum + file.size, 0) / MEGABYTE);
  if (megabytes > MOST_MEGABYTES) {
    throw new Error(`That is ${megabytes} MB, and the limit is ${MOST_MEGABYTES} MB. ${SMALLER}`);
  }
}

/**
 * A zip is unpacked if it comes by itself. One that lies in a folder is an old export or a backup.
 * @type {(chosen: Chosen, signal: AbortSignal) => Promise<Files>}
 */
export async function read(chosen, signal) {
  if (chosen.length === 1 && ending(chosen[0][0]) === "zip") {
    checkSize(chosen);
    const [[name, file]] = chosen;
    const args = [new Uint8Array(await file.arrayBuffer()), ENDINGS, MOST_FILES, MOST_MEGABYTES];
    return job("unzip", args, new Map(), signal).catch((error) => {
      throw signal.aborted ? error : new Error(`${name}: ${error.message}`);
    });
  }
  const useful = chosen.filter(([path]) => ENDINGS.includes(ending(path)) && !path.split("/").some(isHidden));
  checkSize(useful);
  /** @type {(one: Chosen[0]) => Promise<[string, Uint8Array<ArrayBuffer>]>} */
  const readOne = async ([path, file]) => [path, new Uint8Array(await file.arrayBuffer())];
  return new Map(await Promise.all(useful.map(readOne)));
}

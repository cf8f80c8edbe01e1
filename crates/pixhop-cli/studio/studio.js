// The studio: opens a designer's files, plays them in a frame, checks them, and makes the zip.
import { fileName, fromDrop, fromList, read } from "./dropping.js";
import { job, ownFile, program } from "./jobs.js";
import { element, menu, showChoice, showReport, showRoles, showSlider, showTrouble, showWarnings, sliders } from "./panels.js";

/** @typedef {import("./jobs.js").Files} Files */
/** @typedef {import("./dropping.js").Chosen} Chosen */

const LONGEST_OPENING_MILLISECONDS = 30000;

/** The designer's files, and all that they have chosen for one of the maps. */
const desk = {
  /** @type {Files} */
  files: new Map(),
  /** @type {string[]} */
  maps: [],
  map: "",
  level: "",
  view: "",
  /** @type {Map<string, string>} */
  roles: new Map(),
  /** @type {Map<string, number>} */
  tuning: new Map(),
  /** @type {Map<string, string>} */
  guesses: new Map(),
  /** @type {import("./panels.js").Facts} */
  facts: { missing: [], warnings: [] },
};
/** The addresses of what the frame plays. */
const preview = { assets: "", route: "" };
let opening = new AbortController();
/** @type {AbortController | undefined} */
let checking;

/**
 * What the player is told. Only the preview starts in the chosen level, and it follows the sliders by itself.
 * @type {(isPreview: boolean) => string}
 */
function manifest(isPreview) {
  const settings = [...desk.roles].map(([name, role]) => ["role", `${name}=${role}`]);
  if (desk.view) {
    settings.push(["view", desk.view]);
  }
  if (!isPreview) {
    settings.push(...[...desk.tuning].map(([name, value]) => [name, String(value)]));
  }
  return JSON.stringify({ map: desk.map, settings, isPreview });
}

/**
 * Runs one piece of work on the designer's files in place of any other, and shows why if it fails.
 * @type {(work: (signal: AbortSignal) => Promise<void>) => Promise<void>}
 */
async function attempt(work) {
  opening.abort();
  const own = (opening = new AbortController());
  element("busy").textContent = "Opening…";
  let timer = 0;
  try {
    // A slow connection is no fault of the files.
    await program();
    const tooSlow = new Error("It takes too long to open. Try a smaller map.");
    timer = setTimeout(() => own.abort(tooSlow), LONGEST_OPENING_MILLISECONDS);
    await work(own.signal);
  } catch (error) {
    if (own === opening) {
      showTrouble("That cannot be opened", error instanceof Error ? error.message : String(error));
      element("trouble").focus();
    }
  } finally {
    clearTimeout(timer);
    if (own === opening) {
      element("busy").textContent = "";
    }
  }
}

/**
 * Takes files as a new game, unless they are what the open one lacks or newer copies of its own.
 * @type {(chosen: Chosen | Promise<Chosen>, areMissing?: boolean) => Promise<void>}
 */
function take(chosen, areMissing = false) {
  return attempt(async (signal) => {
    const files = await read(await chosen, signal);
    const maps = await job("maps", [[...files.keys()]], files, signal);
    const areLacked = areMissing || (maps.length === 0 && desk.facts.missing.length > 0);
    const areNewer = [...files.keys()].every((path) => placesOf(path).length === 1);
    if (desk.map && files.size > 0 && (areLacked || areNewer)) {
      addFiles(files);
    } else if (maps.length === 0) {
      throw new Error("There is no map in it. A map is a .tmx, .tmj, .json or .world file from Tiled, or an .ldtk file.");
    } else {
      Object.assign(desk, { files, maps });
      // The same game, dropped again after a change, keeps what has been chosen for it.
      if (!maps.includes(desk.map)) {
        chooseMap(maps[0]);
      }
    }
    await open(signal, true);
  });
}

/**
 * The files of the open game, whether it has them or lacks them, that have this name in any folder.
 * @type {(name: string) => string[]}
 */
function placesOf(name) {
  return [...desk.facts.missing, ...desk.files.keys()].filter((path) => fileName(path).toLowerCase() === name.toLowerCase());
}

/**
 * Each goes where it is missed, or over its old copy. The others go beside the first that is missed, as a tileset's image should.
 * @type {(files: Files) => void}
 */
function addFiles(files) {
  const [first = ""] = desk.facts.missing;
  for (const [path, bytes] of files) {
    const [place = first.slice(0, first.lastIndexOf("/") + 1) + fileName(path)] = placesOf(fileName(path));
    desk.files.set(place, bytes);
  }
}

/** @type {(map: string) => void} */
function chooseMap(map) {
  Object.assign(desk, { map, level: "", view: "", roles: new Map(), tuning: new Map(), guesses: new Map() });
  desk.facts = { missing: [], warnings: [] };
}

/** @type {(signal: AbortSignal, takesKeys: boolean) => Promise<void>} */
async function open(signal, takesKeys) {
  forgetCheck();
  const [json, bundle] = await job("open", [manifest(true)], desk.files, signal);
  /** @type {import("./panels.js").Facts} */
  const facts = JSON.parse(json);
  // A newer copy of the map may no longer have what was given a role.
  if (takesKeys && facts.error && facts.missing.length === 0 && desk.roles.size > 0) {
    desk.roles.clear();
    return open(signal, takesKeys);
  }
  const { game, missing, error = "" } = facts;
  // After a wrong choice of role, the menus stay so that it can be undone.
  const lastGame = game ?? desk.facts.game;
  desk.facts = { ...facts, game: lastGame };
  URL.revokeObjectURL(preview.assets);
  preview.assets = game ? URL.createObjectURL(new Blob([bundle])) : "";

  if (missing.length > 0) {
    const heading = missing.length === 1 ? `Where is ${fileName(missing[0])}?` : "Some files are missing";
    showTrouble(heading, "The game uses what is listed here. Drop that on this page, or add it with the button.", missing);
  } else {
    showTrouble(error && "It cannot be played yet", error);
  }
  showBench(true);
  element("title").textContent = game?.title ?? fileName(desk.map);
  showChoice("map", desk.maps, desk.map);
  if (!game?.levels.includes(desk.level)) {
    desk.level = "";
  }
  showChoice("level", game?.levels ?? [], desk.level || (game?.start ?? ""));
  showWarnings(facts.warnings);
  showTuning();
  for (const id of ["check", "download", "restart"]) {
    element(id).toggleAttribute("disabled", !game);
  }
  // A map that is seen from above has no ground to stand on from the side, so the view can always be chosen.
  const known = lastGame ?? { view: desk.view || "side", isViewGuessed: false, guesses: {}, names: [], roles: [] };
  desk.guesses = new Map([...[...desk.guesses].filter(([name]) => desk.roles.has(name)), ...Object.entries(known.guesses)].sort());
  showRoles({ ...known, view: desk.view || known.view }, desk.guesses, desk.roles);
  play(takesKeys);
  if (takesKeys && !game) {
    element(missing.length > 0 ? "add-missing" : "trouble").focus();
  }
}

/** @type {(isShown: boolean) => void} */
function showBench(isShown) {
  element("welcome").hidden = isShown;
  element("bench").hidden = !isShown;
  element("close").hidden = !isShown;
}

/** @type {() => void} */
function showTuning() {
  const movement = desk.facts.game?.movement ?? {};
  element("movement").hidden = !("jump_height" in movement);
  for (const slider of sliders) {
    showSlider(slider, desk.tuning.get(slider.name) ?? movement[slider.name] ?? 0);
  }
}

/**
 * Starts the game in a new frame, or plays the checker's route there.
 * @type {(takesKeys: boolean, isRoute?: boolean) => void}
 */
function play(takesKeys, isRoute = false) {
  element("screen").replaceChildren();
  element("screen").classList.remove("has-keys");
  element("keys").textContent = "";
  element("left").hidden = !preview.assets;
  if (!preview.assets) {
    return;
  }
  const flags = new URLSearchParams(location.search.includes("trace") ? "trace" : "");
  if (isRoute) {
    flags.set("replay", preview.route);
  } else if (desk.level) {
    flags.set("set", `level=${desk.level}`);
  }
  // The route has its own values for the sliders.
  const tuning = (/** @type {string} */ name) => (isRoute ? undefined : desk.tuning.get(name));
  const pixhopPreview = { listenForDrops, pixhopPacked: { "assets.bin": preview.assets }, pixhopStudio: { tuning } };
  Object.assign(globalThis, { pixhopPreview });
  const frame = Object.assign(document.createElement("iframe"), { title: "The game", src: `play.html?${flags}`, allow: "fullscreen; gamepad" });
  frame.addEventListener("load", () => {
    const showFocus = () => element("screen").classList.toggle("has-keys", frame.contentDocument?.hasFocus());
    frame.contentWindow?.addEventListener("focus", showFocus);
    frame.contentWindow?.addEventListener("blur", showFocus);
    if (takesKeys) {
      frame.contentWindow?.focus();
      element("screen").scrollIntoView({ block: "nearest" });
    }
  });
  element("screen").append(frame);
  const controls = desk.facts.game?.view === "top" ? "The arrows walk." : "The arrows move, and Space jumps.";
  element("keys").textContent = isRoute ? "This is the checker's route." : `${controls} Tab leaves the game.`;
  element("restart").textContent = isRoute ? "Play it yourself" : "Start again";
}

/**
 * Call this when the game has changed, so that the last check says nothing about it.
 * @type {() => void}
 */
function forgetCheck() {
  checking?.abort();
  element("report").hidden = true;
  element("outcome").textContent = "";
}

/** @type {() => Promise<void>} */
async function check() {
  const wasChecking = Boolean(checking);
  forgetCheck();
  if (wasChecking) {
    return;
  }
  const { signal } = (checking = new AbortController());
  const label = element("check").textContent;
  element("check").textContent = "Stop checking";
  element("outcome").textContent = "Checking…";
  try {
    const showProgress = (/** @type {number} */ states) => (element("check").textContent = `Stop (${Math.round(states / 1000)},000 tried)`);
    const [json, picture] = await job("check", [manifest(false)], desk.files, signal, (states) => states >= 1000 && showProgress(states));
    const report = JSON.parse(json);
    URL.revokeObjectURL(preview.route);
    preview.route = report.proof ? URL.createObjectURL(new Blob([report.proof])) : "";
    showReport(report, picture);
    element("outcome").textContent = `${element("verdict").textContent}.`;
    // Someone who has gone back to playing keeps the keys.
    if (document.activeElement === element("check")) {
      element(report.proof ? "watch" : "report").focus({ preventScroll: true });
      element("report").scrollIntoView({ behavior: "smooth" });
    }
  } catch (error) {
    if (!signal.aborted) {
      element("outcome").textContent = `The check failed: ${error instanceof Error ? error.message : error}`;
    }
  } finally {
    checking = undefined;
    element("check").textContent = label;
  }
}

/** @type {() => Promise<void>} */
async function download() {
  element("outcome").textContent = "Making the zip…";
  try {
    const parts = await Promise.all(["game.wasm", "game.js", "icon.png"].map(ownFile));
    const zip = await job("publish", [manifest(false), ...parts], desk.files, new AbortController().signal);
    const name = desk.facts.game?.title.replace(/['’]/g, "").match(/[\p{L}\p{N}]+/gu)?.join("-").toLowerCase() ?? "game";
    const href = URL.createObjectURL(new Blob([zip], { type: "application/zip" }));
    Object.assign(document.createElement("a"), { href, download: `${name}.zip` }).click();
    element("outcome").textContent = `On itch.io, make a project of the kind HTML, upload ${name}.zip, and mark it as played in the browser.`;
  } catch (error) {
    element("outcome").textContent = `The zip could not be made: ${error instanceof Error ? error.message : error}`;
  }
}

/** @type {(target: Window) => void} */
function listenForDrops(target) {
  target.addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  target.addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dragging"));
  target.addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dragging");
    if (event.dataTransfer?.types.includes("Files")) {
      take(fromDrop(event.dataTransfer));
    }
  });
}

/** @type {(id: string, kind: string, act: (event: Event) => unknown) => void} */
const on = (id, kind, act) => element(id).addEventListener(kind, act);
const reopen = () => attempt((signal) => open(signal, false));

for (const [button, id] of [["choose-folder", "folder"], ["choose-files", "files"], ["add-missing", "more-files"]]) {
  const input = /** @type {HTMLInputElement} */ (element(id));
  on(button, "click", () => input.click());
  on(id, "change", () => {
    take(fromList(input.files), id === "more-files");
    // The same files can then be chosen again, once they have been changed.
    input.value = "";
  });
}
for (const button of element("examples").querySelectorAll("button")) {
  const name = `examples/${button.dataset.example}.zip`;
  button.addEventListener("click", () => take(ownFile(name).then((bytes) => [[name, new File([bytes], name)]])));
}
listenForDrops(window);

on("close", "click", () => {
  forgetCheck();
  chooseMap("");
  showTrouble("", "");
  showBench(false);
  element("screen").replaceChildren();
  element("choose-folder").focus();
});
on("map", "change", () => {
  chooseMap(menu("map").value);
  reopen();
});
on("level", "change", () => {
  desk.level = menu("level").value;
  play(false);
});
on("roles", "change", ({ target }) => {
  const { id, name, value } = /** @type {HTMLSelectElement} */ (target);
  if (id === "view") {
    desk.view = value;
  } else if (value) {
    desk.roles.set(name, value);
  } else {
    desk.roles.delete(name);
  }
  reopen();
});
for (const slider of sliders) {
  slider.addEventListener("input", () => {
    desk.tuning.set(slider.name, slider.valueAsNumber);
    showSlider(slider, slider.valueAsNumber);
    forgetCheck();
  });
}
on("reset", "click", () => {
  desk.tuning.clear();
  showTuning();
  forgetCheck();
  play(false);
});
on("restart", "click", () => play(true));
on("watch", "click", () => play(true, true));
on("check", "click", check);
on("download", "click", download);

element("unstarted").remove();
// It is fetched now, so that the first drop plays at once. A failure is reported then.
program().catch(console.warn);

// Shows what is known of a game. Whatever comes from a designer's files goes in as text, and never as markup.
import { fileName } from "./dropping.js";

/**
 * @typedef {{title: string, levels: string[], start: string, view: string, isViewGuessed: boolean, guesses: Record<string, string>,
 *   names: string[], roles: string[], movement: Record<string, number>}} Game
 * @typedef {{game?: Game, error?: string, missing: string[], warnings: string[]}} Facts
 * @typedef {{result: "solved" | "no_route" | "undecided", seconds: number, notes: string[], proof: string | null}} Report
 */

/** A longer list is cut short. */
const MOST_LINES = 200;

/** @type {(id: string) => HTMLElement} */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {(id: string) => HTMLSelectElement} */
export const menu = (id) => /** @type {HTMLSelectElement} */ (element(id));
export const sliders = [...element("movement").querySelectorAll("input")];

/** @type {(id: string, lines: string[]) => void} */
function showList(id, lines) {
  const shown = lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES), `and ${lines.length - MOST_LINES} more`] : lines;
  element(id).replaceChildren(...shown.map((line) => Object.assign(document.createElement("li"), { textContent: line })));
}

/** @type {(heading: string, cause: string, missing?: string[]) => void} */
export function showTrouble(heading, cause, missing = []) {
  element("trouble").hidden = !heading;
  element("trouble-heading").textContent = heading;
  element("cause").textContent = cause;
  showList("missing", missing.map(fileName));
  element("add-missing").hidden = missing.length === 0;
}

/** @type {(id: string, options: string[], chosen: string) => void} */
export function showChoice(id, options, chosen) {
  // A folder that they are all in would only push their names out of sight.
  const folder = chosen.slice(0, chosen.lastIndexOf("/") + 1);
  const shared = options.every((option) => option.startsWith(folder)) ? folder.length : 0;
  menu(id).replaceChildren(...options.map((option) => new Option(option.slice(shared), option, false, option === chosen)));
  menu(id).title = chosen;
  element(`${id}-row`).hidden = options.length < 2;
}

/** @type {(slider: HTMLInputElement, value: number) => void} */
export function showSlider(slider, value) {
  const output = /** @type {HTMLElement} */ (slider.previousElementSibling);
  slider.value = String(value);
  output.textContent = `${Number(value.toFixed(2))} ${value === 1 ? output.dataset.unit?.replace(/s\b/, "") : output.dataset.unit}`;
}

/**
 * A menu of roles for one name. Its first entry leaves the name as the map has it.
 * @type {(name: string, usual: string, roles: string[], chosen: string | undefined) => HTMLElement}
 */
function roleMenu(name, usual, roles, chosen) {
  const select = Object.assign(document.createElement("select"), { name });
  select.append(new Option(usual, ""), ...roles.map((role) => new Option(role.replace("_", " "), role)));
  select.value = chosen ?? "";
  select.classList.toggle("changed", Boolean(chosen));
  const label = document.createElement("label");
  label.append(name, select);
  return label;
}

/**
 * `guesses` are all that were ever made for this map, since a name that has been given a role is guessed no more.
 * @type {(game: Pick<Game, "view" | "isViewGuessed" | "names" | "roles">, guesses: Map<string, string>, chosen: Map<string, string>) => void}
 */
export function showRoles(game, guesses, chosen) {
  const focused = element("roles").contains(document.activeElement) ? document.activeElement?.getAttribute("name") : null;
  const guessed = [...guesses].map(([name, role]) => {
    return roleMenu(name, `guess: ${role.replace("_", " ")}`, game.roles, chosen.get(name));
  });
  const others = game.names.filter((name) => !guesses.has(name)).slice(0, MOST_LINES);
  element("guesses").replaceChildren(...guessed);
  element("names").replaceChildren(...others.map((name) => roleMenu(name, "as in the map", game.roles, chosen.get(name))));
  menu("view").value = game.view;
  const what = [...(game.isViewGuessed ? ["the view"] : []), ...(guesses.size > 0 ? ["these"] : [])].join(" and ");
  element("guessed").textContent = what ? `The map does not say, so pixhop has guessed ${what}. Change whatever is wrong.` : "";
  [...element("roles").querySelectorAll("select")].find((select) => focused && select.name === focused)?.focus();
}

/** @type {(warnings: string[]) => void} */
export function showWarnings(warnings) {
  element("warnings-card").hidden = warnings.length === 0;
  showList("warnings", warnings.map((line) => line.replace(/^warning: /, "")));
}

/** @type {(report: Report, picture: Uint8Array<ArrayBuffer>) => void} */
export function showReport(report, picture) {
  const [verdict, meaning] = {
    solved: ["It can be finished", `The checker played it to the end in ${report.seconds.toFixed(1)} seconds, with no death.`],
    no_route: ["No way to finish it was found", "The checker has tried everywhere that the player can get to."],
    undecided: ["The checker could not decide", "There was too much to try here. The command pixhop check can search for longer."],
  }[report.result];
  element("report").className = `card ${report.result}`;
  element("verdict").textContent = verdict;
  element("meaning").textContent = meaning;
  element("watch").hidden = !report.proof;
  showList("notes", report.notes);
  const image = /** @type {HTMLImageElement} */ (element("picture"));
  URL.revokeObjectURL(image.src);
  image.src = URL.createObjectURL(new Blob([picture], { type: "image/png" }));
  element("report").hidden = false;
}

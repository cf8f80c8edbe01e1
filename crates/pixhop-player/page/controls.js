// What the page shows around the game: messages, the touch buttons and the full-screen button.
"use strict";
/* exported showError, showNotice, clearButtons, addButton, setFullScreen, isFullScreen, showControls */
/* exported saveFile, offerReplay */

const NOTICE_MILLISECONDS = 8000;
const FULL_SCREEN_MILLISECONDS = 3000;
/** The mouse brings back the full-screen button when it is this many pixels from the corner, or fewer. */
const CORNER = 44;
/** How far each arrow is turned from pointing right, in degrees. */
const ARROWS = new Map([["→", 0], ["↓", 90], ["←", 180], ["↑", 270]]);
/** A button's letters are this many times its radius, unless its label has more letters than fit at that size. */
const LETTER_SIZE = 0.7;
const LETTERS_THAT_FIT = 3;

/** @type {(id: string) => HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
let noticeTimer = 0;
let fullScreenTimer = 0;
let isWaitingForFullScreen = false;

/** @type {(message: string) => void} */
function showError(message) {
  // A panic is followed by a trap, which says less.
  if (element("error").hidden) {
    console.error(message);
    element("cause").textContent = message;
    element("error").hidden = false;
    element("loading").hidden = true;
    clearButtons();
  }
}

/** @type {(message: string) => void} */
function showNotice(message) {
  element("notice").textContent = message;
  element("notice").hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (element("notice").hidden = true), NOTICE_MILLISECONDS);
}

/** @type {(name: string, bytes: Uint8Array<ArrayBuffer>) => void} */
function saveFile(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = name;
  link.click();
}

/** @type {(text: string) => void} */
function offerReplay(text) {
  element("crash").setAttribute("href", URL.createObjectURL(new Blob([text])));
  element("crash").hidden = false;
}

/** @type {() => void} */
function clearButtons() {
  element("buttons").replaceChildren();
}

/** @type {(label: string, x: number, y: number, radius: number, isHeld: boolean) => void} */
function addButton(label, x, y, radius, isHeld) {
  const button = document.createElement("div");
  button.setAttribute("role", "button");
  button.setAttribute("aria-label", label);
  button.classList.toggle("held", isHeld);
  button.style.left = `${x - radius}px`;
  button.style.top = `${y - radius}px`;
  button.style.width = `${2 * radius}px`;
  button.style.height = `${2 * radius}px`;
  button.style.fontSize = `${radius * LETTER_SIZE * Math.min(1, LETTERS_THAT_FIT / label.length)}px`;
  if (ARROWS.has(label)) {
    // A phone's font may draw an arrow as an emoji.
    const arrow = document.createElement("span");
    arrow.style.transform = `rotate(${ARROWS.get(label)}deg)`;
    button.append(arrow);
  } else {
    button.textContent = label;
  }
  element("buttons").append(button);
}

/** @type {() => void} */
function toggleFullScreen() {
  isWaitingForFullScreen = false;
  if (document.fullscreenEnabled) {
    const change = document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen();
    change.catch(console.warn);
  }
}

/** @type {() => boolean} */
function isFullScreen() {
  return Boolean(document.fullscreenElement);
}

/**
 * A browser grants the full screen only just after a click or a key, so that is waited for.
 * @type {(isWanted: boolean) => void}
 */
function setFullScreen(isWanted) {
  isWaitingForFullScreen = isWanted && !isFullScreen() && !navigator.userActivation?.isActive;
  if (isWanted !== isFullScreen() && !isWaitingForFullScreen) {
    toggleFullScreen();
  }
}

for (const name of ["keydown", "pointerup", "touchend"]) {
  addEventListener(name, (event) => {
    if (isWaitingForFullScreen && !["Escape", "F11"].includes(/** @type {KeyboardEvent} */ (event).key)) {
      toggleFullScreen();
    }
  });
}

/**
 * The button stays where it is clear of the picture. Over the picture it soon goes, and then takes no taps.
 * @type {() => void}
 */
function offerFullScreen() {
  const button = element("full-screen");
  button.hidden = !document.fullscreenEnabled;
  clearTimeout(fullScreenTimer);
  fullScreenTimer = setTimeout(() => {
    const picture = canvas.getBoundingClientRect();
    const own = button.getBoundingClientRect();
    if (button.matches(":hover") && matchMedia("(hover: hover)").matches) {
      offerFullScreen();
    } else if (picture.right > own.left && picture.top < own.bottom) {
      button.hidden = true;
    }
  }, FULL_SCREEN_MILLISECONDS);
}

/** @type {() => void} */
function showFocus() {
  element("unfocused").hidden = document.hasFocus();
}

/**
 * Call this once the game runs.
 * @type {() => void}
 */
function showControls() {
  element("loading").hidden = true;
  showFocus();
  addEventListener("focus", showFocus);
  addEventListener("blur", showFocus);
  addEventListener("pointerup", showFocus);

  offerFullScreen();
  // The game changes the canvas's style whenever it moves the picture.
  new MutationObserver(offerFullScreen).observe(canvas, { attributeFilter: ["style"] });
  addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && event.clientX >= innerWidth - CORNER && event.clientY <= CORNER) {
      offerFullScreen();
    }
  });
  element("full-screen").addEventListener("pointerdown", (event) => event.stopPropagation());
  // If the button took the focus, Space would press it again.
  element("full-screen").addEventListener("mousedown", (event) => event.preventDefault());
  element("full-screen").addEventListener("click", () => {
    focus();
    toggleFullScreen();
  });
}

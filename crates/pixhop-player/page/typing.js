// Typed text. It goes into an unseen field, so that the browser does accents, pasting and a phone's keyboard.
"use strict";
/* global canvas, element */
/* exported setTyping, takeTyped, takeKeyName */

/** A phone's Backspace is noticed only if the field has something to rub out. */
const PADDING = "        ";
const BACKSPACE = "\b";

const field = /** @type {HTMLTextAreaElement} */ (element("typing"));
let isTyping = false;
let seen = "";
let typed = "";
/** @type {string[]} */
const keyNames = [];

/** @type {() => void} */
function emptyField() {
  field.value = seen = PADDING;
  field.setSelectionRange(PADDING.length, PADDING.length);
}

/** @type {(isWanted: boolean, share: number) => void} */
function setTyping(isWanted, share) {
  if (isWanted === isTyping) {
    return;
  }
  isTyping = isWanted;
  field.hidden = !isWanted;
  if (isWanted) {
    // A phone scrolls the field clear of its keyboard, and so the text too.
    const picture = canvas.getBoundingClientRect();
    field.style.top = `${picture.top + picture.height * share}px`;
    emptyField();
    field.focus();
  } else {
    field.blur();
    scrollTo(0, 0);
  }
}

/** @type {() => string} */
function takeTyped() {
  const text = typed;
  typed = "";
  return text;
}

/** @type {() => string} */
function takeKeyName() {
  return keyNames.shift() ?? "";
}

// An accent or a phone's guess changes what is there already, so the difference is passed on.
field.addEventListener("input", (event) => {
  const [before, now] = [[...seen], [...field.value]];
  let same = 0;
  while (same < before.length && before[same] === now[same]) {
    same += 1;
  }
  typed += BACKSPACE.repeat(before.length - same) + now.slice(same).join("").replaceAll(BACKSPACE, "");
  seen = field.value;
  if (!(/** @type {InputEvent} */ (event).isComposing)) {
    emptyField();
  }
});
field.addEventListener("compositionend", emptyField);

// A click takes the focus from the field. An iPhone shows its keyboard only if it is given back during a tap.
for (const name of ["click", "touchend"]) {
  addEventListener(name, (event) => {
    if (isTyping) {
      event.preventDefault();
      field.blur();
      field.focus();
    }
  });
}

addEventListener("keydown", (event) => {
  if (!event.shiftKey && !event.altKey && !event.getModifierState("AltGraph")) {
    keyNames.push(`${event.code} ${event.key}`);
  }
});
// Only Chromium knows the whole layout, and only in a page of its own.
const { keyboard } = /** @type {{keyboard?: {getLayoutMap: () => Promise<Map<string, string>>}}} */ (navigator);
keyboard?.getLayoutMap().then(
  (layout) => layout.forEach((letter, code) => keyNames.push(`${code} ${letter}`)),
  () => {},
);

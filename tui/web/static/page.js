// The page: the latest state, this player's two choices, and whether it is in touch.

import { follow } from "./connection.js";
import { find, html, show } from "./dom.js";
import { showState } from "./sections.js";
import { announcement } from "./speech.js";
import { isUp } from "./turn.js";

const TOUCH = {
  live: "",
  waking: "Catching up…",
  lost: "Out of touch, so this may be old. Trying again…",
  gone: "This link is not in use now. Ask the Maze Controller for the new one.",
  crowded: "Many pages are open, so this one runs a little behind.",
};
const WAKING_MS = 600; // most reconnections are over before anyone need be told
const BUZZ_MS = 200;
const HERO = `hero ${location.pathname}`; // each campaign has its own link

let state = null;
let mine = recall(HERO);
let waking;
let mayBuzz = navigator.userActivation?.hasBeenActive; // a browser allows it only once the page has been tapped

/** A browser may forbid storage, and then a choice lasts until the page is closed. */
function recall(key) {
  try {
    return localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

function remember(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    // See recall.
  }
}

function draw() {
  find("#buzz").hidden = mayBuzz || !navigator.vibrate;
  if (state) showState(state, mine);
}

function onState(fresh) {
  const before = state;
  state = fresh;
  draw();
  if (!before) return;
  const words = announcement(before, state, mine);
  if (words) find("#spoken").replaceChildren(html("p", {}, words)); // a new node, so that a repeat is read too
  if (mayBuzz && isUp(state, mine) && !isUp(before, mine)) navigator.vibrate?.(BUZZ_MS);
}

function onTouch(touch) {
  const say = () => {
    document.body.dataset.touch = touch;
    show(find("#touch"), TOUCH[touch]);
    draw();
  };
  clearTimeout(waking);
  if (touch === document.body.dataset.touch) return;
  if (touch === "waking") waking = setTimeout(say, WAKING_MS);
  else say();
}

function choose(key) {
  mine = key === mine ? "" : key;
  remember(HERO, mine);
  draw();
  find(`[data-hero="${key}"]`).focus({ preventScroll: true });
  if (mine) window.scrollTo(0, 0);
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
let theme = recall("theme");

function wearTheme() {
  const isDark = theme ? theme === "dark" : prefersDark.matches;
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  find("#theme").setAttribute("aria-pressed", isDark);
  return isDark;
}

find("#theme").addEventListener("click", () => {
  const toDark = !wearTheme();
  theme = toDark === prefersDark.matches ? "" : toDark ? "dark" : "light"; // back to following the device
  remember("theme", theme);
  wearTheme();
});
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-hero]");
  mayBuzz = true;
  if (target.id === "buzz") navigator.vibrate(BUZZ_MS);
  if (button) choose(button.dataset.hero);
  else draw();
});
window.addEventListener("resize", draw);
prefersDark.addEventListener("change", wearTheme);
wearTheme();
follow(onState, onTouch);

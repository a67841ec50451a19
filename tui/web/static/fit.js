// Nobody scrolls a television. What is too long for its frame is set closer, and if that will not do, turns its pages.

import { find, findAll } from "./dom.js";

const FITS = ["roomy", "close", "closest"];
const BEAT_MS = 8000;
const HANDS_OFF_MS = 60000; // after someone has scrolled for themself, as on a laptop
const SLACK = 1; // pixels

let timer;
const beatsLeft = new Map(); // before each frame turns its page

/** layout.css decides. */
const isTelevision = () => getComputedStyle(document.body).getPropertyValue("--television") !== "";
const overflows = (frame) =>
  frame.scrollHeight > frame.clientHeight + SLACK || frame.scrollWidth > frame.clientWidth + SLACK;

/** Where a rectangle of the screen is in all that a frame holds. */
function within(frame, { left, top, width, height }) {
  const outer = frame.getBoundingClientRect();
  left += frame.scrollLeft - outer.left - frame.clientLeft;
  top += frame.scrollTop - outer.top - frame.clientTop;
  return { left, top, width, height };
}

function shows(frame, page, piece) {
  const covers = (start, size, from, length) => from >= start - SLACK && from + length <= start + size + SLACK;
  return (
    covers(page.left, frame.clientWidth, piece.left, piece.width) &&
    covers(page.top, frame.clientHeight, piece.top, piece.height)
  );
}

const pageNow = (frame) => ({ left: frame.scrollLeft, top: frame.scrollTop });

export function isInSight(element, frame) {
  return shows(frame, pageNow(frame), within(frame, element.getBoundingClientRect()));
}

/** As near as the frame can scroll. */
function pageAt(frame, left, top) {
  const between = (wanted, most) => Math.round(Math.max(0, Math.min(wanted, most)));
  return {
    left: between(left, frame.scrollWidth - frame.clientWidth),
    top: between(top, frame.scrollHeight - frame.clientHeight),
  };
}

function pageAround(frame, { left, top, width, height }) {
  return pageAt(frame, left + (width - frame.clientWidth) / 2, top + (height - frame.clientHeight) / 2);
}

/** What must each be seen whole: rooms, from the party's; cards that are small enough; or else lines of text. */
function piecesOf(frame) {
  const boxes = (selector) => [...frame.querySelectorAll(selector)].map((one) => one.getBoundingClientRect());
  const whole = boxes(".here").concat(boxes(".room, .card, #purse, #order li"));
  if (whole.length && whole.every((box) => box.height <= frame.clientHeight)) return whole;
  const [lines, range, texts] = [[], new Range(), document.createTreeWalker(frame, NodeFilter.SHOW_TEXT)];
  while (texts.nextNode()) {
    range.selectNode(texts.currentNode);
    lines.push(...range.getClientRects());
  }
  return lines;
}

function pagesOf(frame) {
  if (!overflows(frame)) return [pageAt(frame, 0, 0)];
  const isMap = frame.querySelector(".room");
  const pages = isMap ? [] : [pageAt(frame, 0, 0)];
  for (const piece of piecesOf(frame).map((box) => within(frame, box))) {
    if (pages.some((page) => shows(frame, page, piece))) continue;
    pages.push(isMap ? pageAround(frame, piece) : pageAt(frame, 0, piece.top - SLACK));
  }
  return pages;
}

/** Goes so many pages on from the nearest, and says which that is. */
function turn(frame, count) {
  const pages = pagesOf(frame);
  const distances = pages.map(({ left, top }) => Math.hypot(left - frame.scrollLeft, top - frame.scrollTop));
  const at = (distances.indexOf(Math.min(...distances)) + count) % pages.length;
  if (count) frame.scrollTo(pages[at]);
  if (pages.length > 1) frame.parentElement.dataset.page = `${at + 1} of ${pages.length}`;
  else delete frame.parentElement.dataset.page;
}

/** A text takes longer to read than a list. */
const beatsFor = (frame) => (frame.closest("#texts") ? 2 : 1);

function beat(frame) {
  const left = beatsLeft.get(frame) ?? 0;
  if (left <= 1) turn(frame, 1);
  beatsLeft.set(frame, left <= 1 ? beatsFor(frame) : left - 1);
}

function turnAfter(delay) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    if (isTelevision()) for (const frame of findAll(".frame")) beat(frame);
    turnAfter(BEAT_MS);
  }, delay);
}

/** Older news takes what is left, in whichever column has clearly more, and shows only what fits whole. */
function placeNews() {
  const news = find("#news");
  const columns = [find("#foes"), find("#texts")].filter((one) => !one.hidden);
  const spare = (column) =>
    [...column.children].reduce((left, one) => left - (one === news ? 0 : one.offsetHeight), column.clientHeight);
  const better = columns.find((one) => spare(one) > spare(news.parentElement) + one.clientHeight / 4);
  better?.append(news);
  news.scrollTop = 0;
  const items = [...news.querySelectorAll("li")];
  const cut = items.map((item) => !isInSight(item, news));
  for (const [at, item] of items.entries()) item.classList.toggle("cut", cut[at]);
}

export function fit() {
  if (!isTelevision()) {
    if (!find("#texts #news")) find("#texts").append(find("#news"));
    return;
  }
  for (const column of findAll(".column")) {
    FITS.some((one) => {
      column.dataset.fit = one;
      return ![...column.querySelectorAll(".frame")].some(overflows);
    });
  }
  placeNews();
  for (const frame of findAll(".frame")) turn(frame, 0);
}

const shownFor = new Map();

/** Once for each `occasion`, so that a player can look elsewhere. With no `selector`, it is the start. */
export function bringIntoSight(frame, selector, occasion) {
  if (shownFor.get(frame) === occasion) return;
  shownFor.set(frame, occasion);
  const element = selector && frame.querySelector(selector);
  if (selector && !element) return;
  beatsLeft.set(frame, beatsFor(frame) + 1); // the next beat may be about to fall
  const piece = element && within(frame, element.getBoundingClientRect());
  if (!piece) frame.scrollTo(0, 0);
  else if (!isTelevision()) frame.scrollTo(pageAround(frame, piece));
  else frame.scrollTo(pagesOf(frame).find((page) => shows(frame, page, piece)) ?? pageAround(frame, piece));
  if (isTelevision()) turn(frame, 0);
}

for (const type of ["wheel", "pointerdown", "keydown"]) {
  window.addEventListener(type, () => turnAfter(HANDS_OFF_MS), { passive: true });
}
turnAfter(BEAT_MS);

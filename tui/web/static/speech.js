// What a screen reader is told of a change: the news and the turn, and never the whole page again.

import { fallOf, isNext, isUp } from "./turn.js";

const MOST_SCENES = 3;

/** Scenes come newest first and have no numbers, so the two lists are slid along each other until they agree. */
function freshScenes(before, after) {
  const [old, fresh] = [before, after].map((scenes) => scenes.map((scene) => JSON.stringify(scene)));
  const begins = (list, start) => start.every((scene, at) => scene === list[at]);
  for (let shift = 0; shift < fresh.length; shift++) {
    if (begins(old, fresh.slice(shift))) return after.slice(0, shift);
    if (shift < old.length && shift > 0 && begins(fresh, old.slice(shift))) return []; // something was undone
  }
  return after;
}

function turnOf(state, mine) {
  if (!state.turn || fallOf(state)) return "";
  if (isUp(state, mine)) return `Your turn, ${state.turn}`;
  return `${state.turn}'s turn${isNext(state, mine) ? ". You are next" : ""}`;
}

export function announcement(before, after, mine) {
  const scenes = freshScenes(before.news, after.news).slice(0, MOST_SCENES).reverse();
  const newRound = after.round && after.round !== before.round;
  return [
    ...scenes.flat().map((seen) => seen.text),
    newRound && `Round ${after.round}`,
    (newRound || after.turn_key !== before.turn_key) && turnOf(after, mine),
  ]
    .filter(Boolean)
    .map((sentence) => (/[.!?…]$/.test(sentence) ? sentence : `${sentence}.`))
    .join(" ");
}

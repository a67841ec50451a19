// Whose turn it is, as it concerns this player. `mine` is the key of the hero that they have chosen.

/** "dead" or "down", if whoever's turn it is can no longer take it. */
export function fallOf(state) {
  const acting = [...state.party, ...state.monsters].find((one) => one.key === state.turn_key);
  return acting?.dead ? "dead" : acting?.down ? "down" : "";
}

export const isUp = (state, mine) => state.turn_key === mine && !fallOf(state);
export const isNext = (state, mine) => state.next_key === mine && !isUp(state, mine);

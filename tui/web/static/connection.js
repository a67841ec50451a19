// Keeping in touch with the server. It reads the stream itself, since EventSource hides both the beats and the status.

const SILENCE_MS = 25000; // the server sends a beat every 10 seconds
const ANSWER_MS = 5000;
const RETRY_MS = 1000;
const POLL_MS = 2000;

/** Calls `onState` with each state, and `onTouch` with "live", "crowded", "lost", "gone" or "waking". */
export function follow(onState, onTouch) {
  let attempt, timer;

  function after(delay, act) {
    clearTimeout(timer);
    timer = setTimeout(act, delay);
  }

  function retry(touch, delay) {
    attempt.abort();
    onTouch(touch);
    after(delay, connect);
  }

  async function connect() {
    attempt?.abort();
    attempt = new AbortController();
    const { signal } = attempt;
    const expectWithin = (delay) => after(delay, () => retry("lost", 0));
    expectWithin(ANSWER_MS);
    try {
      // A browser gives a server six connections, so tabs that are out of sight must not hold one each.
      const isSeen = !document.hidden;
      let response = await fetch(isSeen ? "events" : "state", { signal });
      const isCrowded = isSeen && response.status === 503;
      if (isCrowded) response = await fetch("state", { signal });
      if (response.status === 404) return retry("gone", POLL_MS);
      if (isCrowded || !isSeen) {
        onState(await response.json());
        return retry(isCrowded ? "crowded" : "live", POLL_MS);
      }
      for await (const event of eventsOf(response)) {
        expectWithin(SILENCE_MS);
        if (event.startsWith("data:")) {
          onState(JSON.parse(event.slice("data:".length)));
          onTouch("live");
        }
      }
    } catch {
      // However it failed, the cure is the same.
    }
    if (!signal.aborted) retry("lost", RETRY_MS);
  }

  // After a sleep, the old connection may be dead and not know it.
  function wake() {
    if (!document.hidden) onTouch("waking");
    connect();
  }

  document.addEventListener("visibilitychange", wake);
  window.addEventListener("pageshow", (event) => event.persisted && wake());
  window.addEventListener("online", wake);
  window.addEventListener("offline", () => retry("lost", RETRY_MS));
  onTouch("waking");
  connect();
}

async function* eventsOf(response) {
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const events = (unfinished + decoder.decode(chunk.value, { stream: true })).split("\n\n");
    unfinished = events.pop();
    yield* events;
  }
}

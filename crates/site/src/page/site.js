// Keeps the parts of a page that have `data-live` up to date, by asking for the page again.

const PERIOD = 2000;
/** While an upload is on its way to a verdict. */
const QUICK_PERIOD = 500;

const TIME_FORMAT = new Intl.DateTimeFormat(undefined, {
  day: "numeric",
  month: "short",
  year: "numeric",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
});

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Document} page */
const liveParts = (page) => [...page.querySelectorAll("[data-live]")];

/** Each part as the server last sent it, before the visitor or this script changed it. */
const sent = new Map(liveParts(document).map((part) => [part.id, part.innerHTML]));

let isPaused = false;

/** @param {ParentNode} part */
function localiseTimes(part) {
  for (const time of part.querySelectorAll("time")) {
    const date = Date.parse(time.dateTime);
    if (date) time.textContent = TIME_FORMAT.format(date);
  }
}

/**
 * What an element is known by from one update to the next.
 * @param {Element} element
 */
function keyOf(element) {
  return [element.tagName, element.closest("[id]")?.id, element.getAttribute("href")].join();
}

/**
 * Replaces what is in `part`, and keeps the focus and whatever the visitor has opened.
 * @param {Element} part
 * @param {Element} fresh
 */
function replace(part, fresh) {
  const focused = document.activeElement;
  const focus = focused && part.contains(focused) && keyOf(focused);
  const open = [...part.querySelectorAll("details[open]")].map(keyOf);
  part.replaceChildren(...fresh.childNodes);
  localiseTimes(part);
  for (const details of part.querySelectorAll("details")) {
    details.open = open.includes(keyOf(details));
  }
  const controls = /** @type {NodeListOf<HTMLElement>} */ (
    part.querySelectorAll("a, button, summary")
  );
  [...controls].find((control) => keyOf(control) === focus)?.focus({ preventScroll: true });
  const news = part.querySelector("[data-announce]")?.textContent;
  if (news && news !== byId("announcement").textContent) byId("announcement").textContent = news;
}

/**
 * Whether the visitor is clicking in it, or has selected some of it.
 * @param {Element} part
 */
function isInUse(part) {
  const selection = getSelection();
  const isSelected = selection?.isCollapsed === false && selection.containsNode(part, true);
  return isSelected || part.matches(":active");
}

async function update() {
  const response = await fetch(location.pathname, { signal: AbortSignal.timeout(15_000) });
  if (!response.ok && response.status !== 404) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const parts = liveParts(page);
  // It has become another page, as when its entry is removed or its entrant signed out.
  if (page.title !== document.title || parts.length !== sent.size) return location.reload();
  for (const fresh of parts) {
    const [part, content] = [byId(fresh.id), fresh.innerHTML];
    if (sent.get(part.id) === content || isInUse(part)) continue;
    sent.set(part.id, content);
    replace(part, fresh);
  }
}

/** @param {"live" | "paused" | "lost"} state */
function showState(state) {
  const words = {
    live: "Updates by itself",
    paused: "Paused",
    lost: "No connection; trying again",
  };
  byId("updates").className = state;
  if (byId("connection").textContent !== words[state])
    byId("connection").textContent = words[state];
}

async function keepUpdating() {
  for (;;) {
    const isWaiting = document.querySelector(".steps [aria-current]:not(:last-child)");
    await new Promise((resolve) => setTimeout(resolve, isWaiting ? QUICK_PERIOD : PERIOD));
    if (isPaused || document.hidden) continue;
    await update().then(
      () => showState(isPaused ? "paused" : "live"),
      () => showState("lost"),
    );
  }
}

/**
 * Refuses a file that is too large before it is sent.
 * @param {Event} event
 */
function checkSize({ target: input }) {
  if (!(input instanceof HTMLInputElement) || !input.files) return;
  const megabytes = Number(input.dataset.megabytes);
  const isTooLarge = input.files[0]?.size > megabytes * 2 ** 20;
  input.setCustomValidity(isTooLarge ? `An upload can have at most ${megabytes} MB.` : "");
  if (isTooLarge) input.reportValidity();
}

/**
 * A second click would cut off the upload that the first began.
 * @param {SubmitEvent} event
 */
function preventDoubleClick({ target: form, submitter }) {
  if (form instanceof HTMLFormElement && form.enctype === "multipart/form-data" && submitter) {
    submitter.toggleAttribute("disabled", true);
    // No event tells that the visitor has stopped it.
    setTimeout(() => submitter.toggleAttribute("disabled", false), PERIOD);
  }
}

localiseTimes(document);
document.addEventListener("change", checkSize);
document.addEventListener("submit", preventDoubleClick);

if (sent.has("summary")) {
  byId("updates").hidden = false;
  byId("pause").addEventListener("click", () => {
    isPaused = !isPaused;
    byId("pause").textContent = isPaused ? "Resume" : "Pause";
    showState(isPaused ? "paused" : "live");
  });
  showState("live");
  keepUpdating();
}

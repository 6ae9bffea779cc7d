import { byId } from "./dom.mjs";

export function notify(message) {
  const notice = byId("notice");
  notice.classList.toggle("shown", Boolean(message));
  if (notice.firstChild.textContent !== message) notice.firstChild.textContent = message;
}

export function showOffline(isOffline) {
  byId("offline").classList.toggle("shown", isOffline);
}

export function wireNotices() {
  byId("notice").lastChild.addEventListener("click", () => notify(""));
}

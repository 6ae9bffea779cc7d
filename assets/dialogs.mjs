// Opening and closing dialogs, and asking their Dash callbacks.
import { byId } from "./dom.mjs";
import { announce, change, fragment, on, question, refresh, session } from "./session.mjs";
import { saveImage } from "./snapshot.mjs";
import { sendFile } from "./upload.mjs";

export function openDialog(id) {
  const dialog = byId(id);
  if (dialog.open) return;
  // The check leaves the contour in reach, since that is where its answer is drawn.
  if (id === "check") dialog.show();
  else dialog.showModal();
  announce(`open-${id}`);
}

function ask(store, details, options) {
  window.dash_clientside.set_props(store, { data: { ...question(options), ...details } });
  refresh(); // Dash fails in silence; this shows a notice if the server is away
}

function wireShare() {
  const link = byId("share-link");
  on("open-share", () => {
    link.value = `${location.href.split("#")[0]}#${fragment()}`;
    byId("copy").textContent = "Copy";
    window.dash_clientside.set_props("share-answer", { children: null });
    ask("share-question", { url: link.value });
  });
  byId("copy").addEventListener("click", ({ target }) => {
    link.select();
    // navigator.clipboard needs HTTPS, which a classroom server often lacks.
    target.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  });
}

function wireCheck() {
  const fields = { text: byId("check-rows"), alpha: byId("check-alpha"), scaling: byId("check-scaling") };
  const say = (message) => window.dash_clientside.set_props("check-answer", { children: message });
  window.dash_clientside.lab = { change: (values) => void change(values) };
  byId("check-go").addEventListener("click", () => {
    say("Checking…");
    ask("check-question", Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, field.value])));
  });
  byId("check-file").addEventListener("change", async ({ target }) => {
    if (!target.files[0]) return;
    const answer = await sendFile("text", target.files[0]);
    if (answer.message) say(answer.message);
    else fields.text.value = answer.text;
  });
  byId("check").addEventListener("keydown", (event) => event.key === "Escape" && byId("check").close());
}

function take(kind) {
  if (kind === "image") saveImage();
  else ask("export-question", { kind }, { withRows: kind !== "table" || session.scene.usesRows });
}

export function wireDialogs() {
  document.addEventListener("click", ({ target }) => {
    const { opens, closes, export: kind } = target.closest("button")?.dataset ?? {};
    if (opens) openDialog(opens);
    if (closes) byId(closes).close();
    if (kind) take(kind);
  });
  wireShare();
  wireCheck();
}

// Talking to the server, and unpacking what it sends.
import { byId } from "./dom.mjs";

const TYPES = { f8: Float64Array, f4: Float32Array, u4: Uint32Array, u2: Uint16Array, u1: Uint8Array };

/** The server understood and said no; the message is for the user. */
export class Refusal extends Error {}

export async function post(name, body, { headers, signal, patience = 20_000, tries = 20 } = {}) {
  const prefix = JSON.parse(byId("_dash-config").textContent).requests_pathname_prefix;
  // AbortSignal.any would say this in a line, but phones a few years old lack it.
  const ending = new AbortController();
  for (const each of [signal, AbortSignal.timeout(patience)]) each?.addEventListener("abort", () => ending.abort());
  const response = await fetch(`${prefix}api/${name}`, { method: "POST", body, headers, signal: ending.signal });
  if (response.ok) return response.json();
  if (response.status === 429 && tries > 1) {
    // The whole class may be loading a file at once; spread the retries out.
    await new Promise((resolve) => setTimeout(resolve, 500 + 2000 * Math.random()));
    return post(name, body, { headers, signal, patience, tries: tries - 1 });
  }
  if (response.status > 500 || response.status === 404) throw new Error("The server is away.");
  const answer = await response.json().catch(() => ({}));
  throw new Refusal(answer.error ?? `The server refused this (status ${response.status}).`);
}

export function unpack({ dtype, bdata }) {
  const text = atob(bdata);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new TYPES[dtype](bytes.buffer);
}

// The way to relight serve. A reply is a line of JSON for each report, and that of a search starts with its id.

/** @import { JobReport, Transport } from "../editor/client.js" */

/** A request to stop that gets no reply is made so often, with so many milliseconds between. */
const STOP_TRIES = 20, STOP_PAUSE = 500;

/** @implements {Transport} */
export class HTTPTransport {
  loading = false;
  lost = "relight does not answer. Is relight serve still running?";

  /** @type {Transport["carry"]} */
  async carry(job, body, { stop, abort, listen }) {
    /** @param {string} path */
    const post = (path, body = "") =>
      fetch(path, { method: "POST", headers: { "Content-Type": "application/json" }, body, signal: abort });
    const reader = (await post(job, body)).body?.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "", tries = STOP_TRIES;
    for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop() ?? "";
      for (const line of lines) {
        /** @type {JobReport & {id?: string}} */
        const report = JSON.parse(line);
        // Closing the reply stops the search too, but loses its best answer.
        const halt = () => post(`stop/${report.id}`).catch(() => {
          if (--tries > 0) setTimeout(halt, STOP_PAUSE);
          else reader?.cancel();
        });
        if (report.progress) listen?.(report.progress);
        else if (!report.id) return report;
        else if (stop?.aborted) halt();
        else stop?.addEventListener("abort", halt);
      }
    }
    throw new Error("the reply broke off");
  }
}

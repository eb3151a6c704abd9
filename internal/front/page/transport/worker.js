// The way to the solver as WebAssembly. It runs in a worker, so that the page never waits for it. A message with a job
// starts that, and one with its id alone stops it.

import { element } from "../player/dom.js";
/** @import { JobReport, Transport } from "../editor/client.js" */

/** @implements {Transport} */
export class WorkerTransport {
  loading = true;
  lost = location.protocol === "file:" ?
    "A browser does not run the solver from a file. Put this folder on a web server, or use relight serve." :
    typeof WebAssembly === "undefined" ? "The solver needs WebAssembly, which is turned off in this browser." :
    "The solver could not be loaded, or ran out of memory.";
  /** @type {Map<number, (report?: JobReport) => void>} The jobs that are running. No report means that the worker has ended. */
  listeners = new Map();
  asked = 0;
  /** @type {Promise<Worker> | undefined} */
  worker = this.start();

  /** @returns {Promise<Worker>} */
  start() {
    this.loading = true;
    /** @type {Promise<Worker>} */
    const started = new Promise((resolve, reject) => {
      const worker = new Worker(workerAddress);
      const end = () => {
        worker.terminate();
        this.worker = undefined;
        reject(new Error("the worker has ended"));
        for (const listener of this.listeners.values()) listener();
      };
      worker.addEventListener("error", end);
      worker.addEventListener("message", ({ data }) => {
        if (data === "ready") resolve(worker);
        else if (data === "ended") end();
        else this.listeners.get(data.id)?.(JSON.parse(data.line));
      });
    });
    const loaded = () => { this.loading = false; };
    started.then(loaded, loaded);
    return started;
  }

  /** @type {Transport["carry"]} */
  async carry(job, body, { stop, abort, listen }) {
    const worker = await (this.worker ??= this.start());
    const id = ++this.asked;
    worker.postMessage({ id, job, body });
    for (const signal of [stop, abort]) {
      if (signal?.aborted) worker.postMessage({ id });
      signal?.addEventListener("abort", () => worker.postMessage({ id }));
    }
    return new Promise((resolve, reject) => this.listeners.set(id, report => {
      if (report?.progress) return listen?.(report.progress);
      this.listeners.delete(id);
      if (report) resolve(report);
      else reject(new Error("the worker has ended"));
    }));
  }
}

/** The page's policy makes it vouch for the address of a script, in the browsers that know such policies. */
const workerAddress = (address => Reflect.get(globalThis, "trustedTypes")
  ?.createPolicy("worker", { createScriptURL: () => address }).createScriptURL("") ?? address
)(`relight.js?${element("setup").dataset.version}`);

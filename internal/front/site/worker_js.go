// Site is here the solver in the page's worker. page/transport/worker.js is the other end of its messages.
package main

import (
	"context"
	"encoding/json"
	"runtime"
	"runtime/debug"
	"syscall/js"

	"relight/internal/base/memory"
	"relight/internal/front/jobs"
)

func main() {
	// Left to itself, the collector lets garbage grow as large as all that is live.
	debug.SetMemoryLimit(3 * memory.Budget / 2)
	worker, all := js.Global(), jobs.All()
	stops := map[int]context.CancelFunc{} // it needs no lock, as there is one thread

	worker.Set("onmessage", js.FuncOf(func(_ js.Value, events []js.Value) any {
		message := events[0].Get("data")
		id := message.Get("id").Int()
		if message.Get("job").IsUndefined() {
			if stop, running := stops[id]; running {
				stop()
			}
			return nil
		}
		job, body := all[message.Get("job").String()], []byte(message.Get("body").String())
		ctx, stop := context.WithCancel(context.Background())
		stops[id] = stop
		go func() {
			defer delete(stops, id)
			defer stop()
			if job.Limit > 0 {
				runtime.GC() // or its tables would lie beside those of the last search
			}
			job.Run(ctx, body, func(report jobs.Report) {
				line, _ := json.Marshal(report) // it holds nothing that could fail
				worker.Call("postMessage", map[string]any{"id": id, "line": string(line)})
			})
		}()
		return nil
	}))
	worker.Call("postMessage", "ready")
	select {}
}

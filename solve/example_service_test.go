package solve_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"time"

	"relight/puzzle"
	"relight/solve"
)

const (
	maxBody    = 1 << 16
	maxPresses = 1 << 14
	timeLimit  = 10 * time.Second
)

// service solves the board in the body of each request.
type service struct {
	cache solve.Cache   // all requests share it
	slots chan struct{} // it holds a value for each search that is running
}

func (s *service) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	select {
	case s.slots <- struct{}{}:
		defer func() { <-s.slots }()
	default:
		http.Error(w, "busy", http.StatusServiceUnavailable)
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), timeLimit)
	defer cancel()
	reply, err := s.solve(ctx, puzzle.Game(r.URL.Query().Get("game")), body)
	switch {
	case errors.Is(err, puzzle.ErrInvalid):
		http.Error(w, err.Error(), http.StatusBadRequest)
	case err != nil:
		log.Print(err)
		http.Error(w, "internal error", http.StatusInternalServerError)
	default:
		fmt.Fprintln(w, reply)
	}
}

func (s *service) solve(ctx context.Context, game puzzle.Game, board []byte) (string, error) {
	p, err := puzzle.Read(bytes.NewReader(board), puzzle.Settings{Game: game}, puzzle.ReadOptions{MaxNumbered: maxPresses})
	if err != nil {
		return "", err
	}
	if p.Presses() > maxPresses {
		return "", fmt.Errorf("%w: over %d presses", puzzle.ErrInvalid, maxPresses)
	}
	result, err := solve.Solve(ctx, p, solve.Options{Threads: 1, Cache: &s.cache})
	switch {
	case err != nil:
		return "", err
	case !result.Proven():
		return "not proven in time", nil
	}
	return fmt.Sprint(result.Status, " ", result.Presses), nil
}

func Example_service() {
	s := &service{slots: make(chan struct{}, 4)}
	post := func(ctx context.Context, board string) {
		w := httptest.NewRecorder()
		s.ServeHTTP(w, httptest.NewRequestWithContext(ctx, "POST", "/?game=classic", strings.NewReader(board)))
		fmt.Print(w.Code, " ", w.Body)
	}
	post(context.Background(), "010/111/010")
	post(context.Background(), "010/11/010")

	impatient, cancel := context.WithTimeout(context.Background(), 50*time.Millisecond)
	defer cancel()
	post(impatient, strings.Repeat(strings.Repeat("1", 123)+"\n", 123))
	// Output:
	// 200 optimal [{2 2}]
	// 400 line 1, column 5: this row has 2 cells, but the first (line 1) has 3; write _ for a missing bulb
	// 200 not proven in time
}

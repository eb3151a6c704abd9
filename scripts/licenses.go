//go:build ignore

// Licenses prints the licences that have to travel with a program: those of Go, and of what is linked in.
// It is no shell script, because a wheel is built on Windows too.
//
// Usage: go run scripts/licenses.go GOOS GOARCH PACKAGE
package main

import (
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	if len(os.Args) != 4 {
		log.Fatal("usage: go run scripts/licenses.go GOOS GOARCH PACKAGE")
	}
	const format = "{{with .Module}}{{if not .Main}}{{$.ImportPath}}\t{{.Path}}\t{{.Dir}}{{end}}{{end}}"
	list := exec.Command("go", "list", "-deps", "-f", format, os.Args[3])
	list.Env, list.Stderr = append(os.Environ(), "GOOS="+os.Args[1], "GOARCH="+os.Args[2]), os.Stderr
	files := map[string]string{}
	for line := range strings.Lines(string(must(list.Output()))) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		name, module, folder := fields[0], fields[1], fields[2]
		entries := must(os.ReadDir(folder))
		at := slices.IndexFunc(entries, func(e os.DirEntry) bool { return strings.HasPrefix(e.Name(), "LICENSE") })
		if at < 0 {
			log.Fatalf("%s has no file LICENSE", module)
		}
		files[module] = filepath.Join(folder, entries[at].Name())
		if module == "golang.org/x/text" { // Debian keeps Go's licence elsewhere, and this is the same one
			files["Go"] = files[module]
		} else if strings.HasPrefix(name, "golang.org/x/image/font/gofont/") {
			files["the Go font"] = filepath.Join(folder, "font/gofont/ttfs/README")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Printf("==> %s\n\n%s\n", name, must(os.ReadFile(files[name])))
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

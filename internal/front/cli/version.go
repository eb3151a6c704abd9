package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// version is written nowhere else: python/pyproject.toml and scripts/release.sh take it from here.
const version = "0.2.0"

// buildName adds the commit if the Go tool knows it, since the builds between two releases share a version.
func buildName() string {
	name := fmt.Sprintf("%s (%s, %s/%s", version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				name += fmt.Sprintf(", commit %.7s", setting.Value)
			}
		}
	}
	return name + ")"
}

module relight

go 1.26.0

require (
	github.com/clipperhouse/uax29/v2 v2.7.0
	github.com/crillab/gophersat v1.4.0
	github.com/hbollon/go-edlib v1.8.0
	github.com/rogpeppe/go-internal v1.16.0
	github.com/spf13/pflag v1.1.0
	golang.org/x/image v0.49.0
	golang.org/x/sys v0.51.0
	golang.org/x/term v0.49.0
	golang.org/x/text v0.45.0
)

require golang.org/x/tools v0.53.0 // indirect

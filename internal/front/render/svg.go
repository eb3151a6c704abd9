package render

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
)

// SVG writes the scene as a picture that needs no other file.
func SVG(w io.Writer, s Scene) error {
	p, err := s.layOut()
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	c := svgCanvas{out}
	fmt.Fprintf(c, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" `+
		`role="img" font-family="Helvetica, Arial, sans-serif">`+"\n", p.size.X, p.size.Y)
	fmt.Fprintf(c, "<title>%s</title>\n", escape(p.heading()))
	err = p.draw(c)
	fmt.Fprintln(c, "</svg>")
	return cmp.Or(err, out.Flush())
}

// svgCanvas leaves errors to its writer, which must keep them.
type svgCanvas struct{ io.Writer }

func escape(text string) string {
	var escaped bytes.Buffer
	_ = xml.EscapeText(&escaped, []byte(text)) // a buffer takes everything
	return escaped.String()
}

func hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func (c svgCanvas) box(x, y, width, height, radius float64, fill color.RGBA) {
	fmt.Fprintf(c, `<rect x="%.9g" y="%.9g" width="%.9g" height="%.9g" rx="%.2g" fill="%s"/>`+"\n",
		x, y, width, height, radius, hex(fill))
}

func (c svgCanvas) ring(x, y, radius, thickness float64, stroke color.RGBA) {
	fmt.Fprintf(c, `<circle cx="%.1f" cy="%.1f" r="%.1f" stroke-width="%.1f" stroke="%s" fill="none"/>`+"\n",
		x, y, radius, thickness, hex(stroke))
}

func (c svgCanvas) label(x, y, size float64, a anchor, fill color.RGBA, text string) {
	fmt.Fprintf(c, `<text x="%.1f" y="%.1f" font-size="%.3g" text-anchor="%s" fill="%s">%s</text>`+"\n",
		x, baseline(y, size), size, [...]string{"start", "middle", "end"}[a], hex(fill), escape(text))
}

// baseline puts the middle of a digit at y.
func baseline(y, size float64) float64 { return y + 0.36*size }

func (c svgCanvas) bitmap(area image.Rectangle, pixels *image.Paletted) {
	fmt.Fprintf(c, `<image x="%d" y="%d" width="%d" height="%d" preserveAspectRatio="none" `+
		`style="image-rendering:pixelated" href="data:image/png;base64,`,
		area.Min.X, area.Min.Y, area.Dx(), area.Dy())
	encoder := base64.NewEncoder(base64.StdEncoding, c)
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(encoder, pixels)
	_ = encoder.Close()
	fmt.Fprintln(c, `"/>`)
}

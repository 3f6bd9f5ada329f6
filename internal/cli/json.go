package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"

	"modrun/runtime/diag"
	"modrun/runtime/manifest"
)

// readJSONFile reads a file that a flag names, or a pipe as from <(...).
// A blank one is left for the caller to word.
func readJSONFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := readAtMost(file, path, maxScript)
	if err != nil {
		return nil, err
	}
	if err = checkJSON(path, text); err == nil {
		return text, nil
	}
	if info, statErr := file.Stat(); statErr == nil && info.Mode().IsRegular() { // a pipe cannot be read again
		if problems := manifest.ReadDocument(path).Problems; len(problems) > 0 {
			err = &problems[0].Diagnostic // it names the slip, as for a settings file
		}
	}
	return nil, err
}

// checkJSON places the first syntax error in a text that is not blank.
func checkJSON(name string, text []byte) error {
	text = bytes.TrimPrefix(text, []byte(diag.ByteOrderMark))
	syntax, isBad := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(json.RawMessage)))
	if !isBad || len(bytes.TrimSpace(text)) == 0 {
		return nil
	}
	return &diag.Diagnostic{Pos: diag.At(name, string(text), int(syntax.Offset)-1), Message: "it is not JSON: " + syntax.Error()}
}

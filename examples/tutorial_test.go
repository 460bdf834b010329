package examples_test

import (
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// In the tutorial, a comment before each block of code or data says where it comes from.
var block = regexp.MustCompile("(?s)(?:<!-- ([^\n]*) -->\n)?```(\\w+)\n(.*?)```")

func TestTutorialQuotesTheExamples(t *testing.T) {
	blocks := block.FindAllStringSubmatch(read(t, "docs/tutorial.md"), -1)
	if len(blocks) == 0 {
		t.Fatal("the tutorial has no code")
	}
	for _, b := range blocks {
		source, language, text := b[1], b[2], b[3]
		switch example, isOutput := strings.CutPrefix(source, "output of "); {
		case language == "sh":
			for _, path := range regexp.MustCompile(`examples/\S+`).FindAllString(text, -1) {
				if _, err := os.Stat("../" + path); err != nil {
					t.Error(err)
				}
			}
		case source == "":
			t.Errorf("this block has no source:\n%s", text)
		case isOutput:
			// The example's own test checks that it prints what is written there.
			want := regexp.MustCompile(`" \+\s+"`).ReplaceAllString(read(t, "examples/"+example+"/main_test.go"), "")
			if !strings.Contains(want, strings.TrimSuffix(strconv.Quote(text), `"`)) {
				t.Errorf("the output of %s does not start with:\n%s", example, text)
			}
		case !strings.Contains(unindent(read(t, source)), unindent(text)):
			t.Errorf("%s no longer has this, which docs/tutorial.md quotes:\n%s", source, text)
		}
	}
}

func unindent(text string) string { return regexp.MustCompile(`(?m)^\t+`).ReplaceAllString(text, "") }

func read(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile("../" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// Package secrets keeps the passwords among a job's settings out of its messages.
package secrets

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/gohadoop/gohadoop/conf"
)

// Mask stands in the place of a secret.
const Mask = "<redacted>"

// minLength keeps a short secret from masking ordinary words and numbers.
const minLength = 4

var (
	secretKey = regexp.MustCompile(`(?i)(password|passwd|secret|passphrase|[._-]pass|[._-]pwd|token|credentials?|(secret|session|access|encryption|private|api)[._-]?key)$|\.account\.key\.`)
	// These find a password in USER:PASSWORD@HOST, and in a URL's query or a list of variables.
	secretInValue = []*regexp.Regexp{
		regexp.MustCompile(`(?:^|//)[^\s:/@]+:([^\s/]+)@`),
		regexp.MustCompile(`(?i)(?:password|passwd|pwd|_pass|secret|token|(?:secret|access|api)_?key)=([^\s&;]+)`),
	}
)

// IsKey reports whether a setting's whole value is secret.
func IsKey(key string) bool { return secretKey.MatchString(key) }

// NewMasker returns a replacer of the secrets in the settings.
func NewMasker(settings *conf.Configuration) *strings.Replacer {
	var found []string
	for key := range settings.All() {
		value, _, _ := settings.Lookup(key)
		if IsKey(key) && value != "true" && value != "false" {
			found = append(found, value)
		}
		for _, pattern := range secretInValue {
			for _, match := range pattern.FindAllStringSubmatch(value, -1) {
				found = append(found, match[1])
			}
		}
	}
	// One secret may start with another.
	slices.SortFunc(found, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, secret := range found {
		if len(secret) >= minLength {
			pairs = append(pairs, secret, Mask)
		}
	}
	return strings.NewReplacer(pairs...)
}

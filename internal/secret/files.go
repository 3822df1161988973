// Package secret knows credentials by the files that hold them and by their look, so that none is stored, shown or sent.
package secret

import (
	"regexp"
	"strings"
)

// Withheld stands in for the text of a file that usually holds secrets.
const Withheld = "(withheld: such a file usually holds secrets)"

const (
	settingsTypes = `(?:json|ya?ml|toml|ini|cfg|conf|config|txt|xml|properties|csv|env|tfvars|enc)`
	// copyEnding is what editors, merges and people add to the name of a copy.
	copyEnding = `(?:[._-](?:bak|backup|old|orig|save|tmp|copy|local|sw[op]|\d+)|~)*`
)

var secretFile = regexp.MustCompile(`(?:^|/)(?:` + strings.Join([]string{
	`\.env(?:rc)?(?:[._-][^/]*)?`, `[^/]*\.env`, `env(?:\.(?:bak|backup|old|local|dev|development|prod|production|staging))`, `\.(?:flaskenv|dev\.vars)`,
	`[^/]*\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|keytab|ovpn|gpg|tfvars|tfvars\.json|tfstate|kubeconfig|secrets?|htpasswd)`,
	`id_(?:rsa|dsa|ecdsa|ed25519)(?:[_-][^/.]*)?`,
	`[._]netrc`, `\.(?:npmrc|pypirc|pgpass|my\.cnf|git-credentials|s3cfg|boto|dockercfg|vault-token|vault[_-]pass(?:word)?(?:\.txt)?)`,
	`kubeconfig`, `\.kube/config`, `\.docker/config\.json`, `(?:auth|tokens?)\.json`,
	`(?:wp-config\.php|local_settings\.py|local\.settings\.json|secrets?\.(?:py|sh))`,
	`\.?(?:secrets?|credentials?|passwords?)`,
	`(?:[^/]*[._-])?(?:secrets?|credentials?|passwords?|service[_-]?account(?:key)?|api[_-]?keys?)(?:[._-][^/]*)?\.` + settingsTypes,
	`\.?secrets/[^/.]*(?:\.` + settingsTypes + `)?`, `\.(?:ssh|aws|gnupg)/.*`,
}, "|") + `)` + copyEnding + `$`)

// IsUsuallyIn tells from a slash-separated path whether the file is of a kind that holds secrets, such as .env or id_rsa.
func IsUsuallyIn(path string) bool { return secretFile.MatchString(strings.ToLower(path)) }

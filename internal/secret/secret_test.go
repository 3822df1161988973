package secret

import (
	"fmt"
	"strings"
	"testing"
)

func TestFilesThatHoldSecrets(t *testing.T) {
	for want, paths := range map[bool]string{
		true: `.env api/.env.production .ENV prod.env .envrc .env.bak certs/server.pem id_ed25519 deploy/id_rsa.old .npmrc infra/prod.tfvars
			config/secrets.yml aws-credentials.json secrets/db .aws/config wp-config.php terraform.tfstate.backup`,
		false: `env.go environment.md src/secrets/store.go id_rsa.pub keys.go password_test.go docs/credentials.md tokenizer.json .envoy`,
	} {
		for _, path := range strings.Fields(paths) {
			if IsUsuallyIn(path) != want {
				t.Errorf("IsUsuallyIn(%q) is not %v", path, want)
			}
		}
	}
}

func TestMask(t *testing.T) {
	token := "ghp_" + strings.Repeat("a1", 18)
	for _, c := range []struct{ file, text, want string }{
		{".env", "DEBUG=1", Withheld},
		{"a.py", `password = "hunter2!"`, `password = "***"`},
		{"a.go", `client := New("` + token + `")`, `client := New("***")`},
		{"a.sh", "export DB_PASSWORD=hunter2 && run", "export DB_PASSWORD=*** && run"},
		{"a.js", "connect('postgres://app:hunter2@db/shop')", "connect('postgres://***@db/shop')"},
		{"a.yml", "  password: hunter2 # for now", "  password: *** # for now"},
		{"a.sql", "SET hash = '$2b$12$" + strings.Repeat("a/", 26) + "'", "SET hash = '***'"},
		{"a.txt", "x\n" + strings.Repeat("MIIEvQ+/", 8) + "\ny", "x\n***\ny"},
		// What only says where a secret is kept stays, since a repair is judged by such lines.
		{"a.py", "password = read_password(path)", ""},
		{"a.sh", "export DB_PASSWORD=$SECRET", ""},
		{"a.yml", "  token: ${{ secrets.TOKEN }}", ""},
		{"a.md", "git clone ssh://git@example.com/shop", ""},
	} {
		if c.want == "" {
			c.want = c.text
		}
		if got := Mask(c.file, c.text); got != c.want {
			t.Errorf("Mask(%q, %q) = %q, want %q", c.file, c.text, got, c.want)
		}
	}
}

func TestAScrambledValueAfterATellingName(t *testing.T) {
	const password = "Xk92mQp7w3"
	for _, line := range []string{
		"password: %s", "**Password:** %s", "Log in with password=%s today", "The password is %s.", `db_pass: "%s"`, "<password>%s</password>",
		"ENV DB_PASSWORD %s", `os.getenv("SECRET_KEY", "%s")`, "${DB_PASSWORD:-%s}", "curl -u admin:%s example.com", "root:%s@tcp(db:3306)/app",
		"secret_key_base: %s", "postgres://app:zz@%s@db/app", "https://example.com/a?access_token=%s&page=2",
	} {
		if got := MaskText(fmt.Sprintf(line, password)); strings.Contains(got, password) {
			t.Errorf("%q is not masked", got)
		}
	}
	for _, line := range []string{"The plan stays secret: 100%", "token := base64Encode(raw)", "fix: token refresh", "Fixes: 1a2b3c4d5e6f", "secret: 3rd-party", "privateKey: Uint8Array;"} {
		if got := MaskText(line); got != line {
			t.Errorf("%q became %q", line, got)
		}
	}
}

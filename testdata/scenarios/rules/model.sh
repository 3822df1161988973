# A scripted model for both roles: sh model.sh [TABLE]
# TABLE, in the home directory, has lines "SHAPE-OR-GLOB JSON-MEMBERS". What it does not name is
# nominated as temporary, or confirmed. Each call leaves its prompt and its directory in the home.
read -r role rest
cat >"$HOME/$role.prompt"
echo "$role in $(basename "$PWD")" >>"$HOME/calls"
awk -v role="$role" -v table="${1:+$HOME/$1}" '
	BEGIN {
		while (table != "" && (getline < table) > 0) answers[$1] = substr($0, length($1) + 2)
		printf "["
	}
	$1 == "\"id\":" {
		id = $2
		getline
		split($0, parts, "\"")
		glob = parts[4]
		if (glob in answers) answer = answers[glob]
		else if (role == "Judge") answer = "\"verdict\": \"confirm\", \"why\": \"These are made again.\""
		else answer = "\"glob\": \"" glob "\", \"lifetime\": \"temporary\""
		printf "%s{\"id\": %s %s}", comma, id, answer
		comma = ","
	}
	END { print "]" }
' "$HOME/$role.prompt"

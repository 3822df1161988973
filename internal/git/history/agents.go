package history

import (
	"context"
	"fmt"
	"strings"

	"github.com/calib/calib/internal/store"
)

type agentRow struct {
	RepoID         int64
	Agent, Pattern string
}

// parseAgents reads each NAME=EMAIL. An empty one stands for none, which lets a user clear the list.
func parseAgents(given []string) (agents []agentRow, err error) {
	for _, text := range given {
		name, address, _ := strings.Cut(text, "=")
		name, address = strings.TrimSpace(name), strings.ToLower(strings.TrimSpace(address))
		if text == "" {
			continue
		} else if name == "" || address == "" {
			return nil, fmt.Errorf("--agent %q needs a name and an address, as in --agent 'Robo=robo@example.com'", text)
		}
		// In GLOB, a bracket is plain only inside brackets, and bots' addresses are full of them.
		agents = append(agents, agentRow{Agent: name, Pattern: strings.ReplaceAll(address, "[", "[[]")})
	}
	return agents, nil
}

func saveAgents(ctx context.Context, db *store.DB, repoID int64, given []string) error {
	agents, err := parseAgents(given)
	if err != nil {
		return err
	}
	for i := range agents {
		agents[i].RepoID = repoID
	}
	return replaceRows(ctx, db, "repo_agents", repoID, agents)
}

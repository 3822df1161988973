package history

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/calib/calib/internal/store"
)

type agentRow struct {
	RepoID                int64
	Agent, Pattern, Field string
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
		agents = append(agents, agentRow{Agent: name, Pattern: address, Field: "address"})
	}
	return agents, nil
}

// saveAgents stores those of the flags, and those of the team's file that no flag names.
func saveAgents(ctx context.Context, db *store.DB, repoID int64, given []string, team teamSettings) error {
	agents, err := parseAgents(given)
	if err != nil {
		return err
	}
	flagged := slices.Clone(agents)
	for _, setting := range team {
		if setting.Key == "agents" && !slices.ContainsFunc(flagged, func(a agentRow) bool { return a.Agent == setting.Name }) {
			agents = append(agents, agentRow{Agent: setting.Name, Pattern: setting.Value, Field: setting.Field})
		}
	}
	for i := range agents {
		agents[i].RepoID = repoID
	}
	return replaceRows(ctx, db, "repo_agents", repoID, agents)
}

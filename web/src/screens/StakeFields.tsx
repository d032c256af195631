import { ErrorText, SelectField, TextField } from "../parts/fields";
import { betsToStake } from "../state/catalogue";
import type { Stakes, Table } from "../state/settings";

interface Props {
  table: Table;
  stakes: Stakes;
  onChange: (stakes: Stakes) => void;
}

export function StakeFields({ table, stakes, onChange }: Props) {
  const bets = betsToStake(table);
  const free = bets.find(({ id }) => stakes.every(({ bet }) => bet !== id));
  const number = (n: number) => (n ? ` ${n + 1}` : "");
  return (
    <div class="field">
      {stakes.map((stake, n) => (
        <div key={n} class="game-and-decks">
          <SelectField
            name={`bet.${n}`}
            label={`Bet${number(n)}`}
            choices={bets.map(({ id, name }) => [id, name])}
            value={stake.bet}
            onChange={(bet) => onChange(stakes.with(n, { ...stake, bet }))}
          />
          <TextField
            name={`stake.${n}`}
            label={`Stake${number(n)}`}
            isNumber
            value={stake.amount}
            onChange={(amount) => onChange(stakes.with(n, { ...stake, amount }))}
          />
        </div>
      ))}
      <ErrorText field="stakes" />
      <div class="actions">
        {free && (
          <button
            class="plain"
            onClick={() => onChange([...stakes, { bet: free.id, amount: "1" }])}
          >
            Add a stake
          </button>
        )}
        {stakes.length > 1 && (
          <button class="plain" onClick={() => onChange(stakes.slice(0, -1))}>
            Remove the last
          </button>
        )}
      </div>
    </div>
  );
}

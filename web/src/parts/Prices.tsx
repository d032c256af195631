/** The chances of the outcomes, and the edges of the bets. */

import { useState } from "preact/hooks";
import type { Priced, PricedBet } from "../engine/jobs";
import { Notes, PrintedTable } from "./PrintedTable";

/** Columns that a phone shows only when a bet is opened. */
const MORE = ["Offered", "Hit rate", "RTP", "Std dev"];

export function Chances({ chances }: Pick<Priced, "chances">) {
  return (
    <dl class="tiles chances">
      {chances.map(({ name, chance }) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{chance}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Edges({ bets, notes }: Pick<Priced, "bets" | "notes">) {
  const more = MORE.filter((column) => bets.some((bet) => bet.figures[column]));
  return (
    <div class="printed">
      {bets.length > 0 && (
        <table class="edges" aria-label="Payouts and edges">
          <thead>
            <tr>
              <th scope="col">Bet and pays</th>
              {more.map((column) => (
                <th key={column} scope="col" class="number more">
                  {column}
                </th>
              ))}
              <th scope="col" class="number">
                House edge
              </th>
            </tr>
          </thead>
          {bets.map((bet) => (
            <BetRows key={bet.id} bet={bet} more={more} />
          ))}
        </table>
      )}
      <Notes notes={notes} />
    </div>
  );
}

function BetRows({ bet, more }: { bet: PricedBet; more: string[] }) {
  const [isOpen, setOpen] = useState(false);
  const { name, figures } = bet;
  return (
    <tbody data-bet={bet.id}>
      <tr class={bet.favoursBettor ? "favoured" : undefined}>
        <th scope="row">
          {bet.tables.length ? (
            <button class="opener" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
              {name} <small>{figures.Pays}</small>
            </button>
          ) : (
            <>
              {name} <small>{figures.Pays}</small>
            </>
          )}
        </th>
        {more.map((column) => (
          <td key={column} class="number more" data-column={column}>
            {figures[column]}
          </td>
        ))}
        <td class="number">
          <b data-column="House edge">{figures["House edge"]}</b>
          {figures.Favours && <small class="favours">Favours {figures.Favours}</small>}
        </td>
      </tr>
      {isOpen && (
        <tr class="opened">
          <td colSpan={more.length + 2}>
            <BetDetail bet={bet} columns={more} />
          </td>
        </tr>
      )}
    </tbody>
  );
}

export function BetDetail({ bet, columns }: { bet: PricedBet; columns?: string[] }) {
  const shown = (columns ?? ["House edge", ...MORE]).filter((column) => bet.figures[column]);
  return (
    <div class="detail stack">
      <dl class="tiles">
        {shown.map((column) => (
          <div key={column}>
            <dt>{column}</dt>
            <dd>{bet.figures[column]}</dd>
          </div>
        ))}
      </dl>
      {bet.rule && <p>{bet.rule}</p>}
      {bet.tables.map((table, n) => (
        <PrintedTable key={n} table={table} title={n ? table.title : "Lines"} />
      ))}
    </div>
  );
}

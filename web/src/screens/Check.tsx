import built from "@build/built.json";
import { signal } from "@preact/signals";
import type { Checked } from "../engine/jobs";
import { useAnswer } from "../engine/useAnswer";
import { Download } from "../parts/Download";
import { CurrentProblem, Fold, option, SelectField, TextField } from "../parts/fields";
import { Notes, PrintedTable } from "../parts/PrintedTable";
import { Result } from "../parts/Result";
import { TableFields } from "../parts/TableFields";
import { options, optionsOf, table } from "../state/store";
import "../styles/check.css";
import { FileDrop } from "./FileDrop";

const KINDS = [
  ["", "Log of hands"],
  ["figures", "Table of figures"],
] as const;

const file = signal<File | undefined>(undefined);

export function Check() {
  const input = file.value && {
    table: table.value,
    name: file.value.name,
    options: optionsOf("check"),
  };
  const answer = useAnswer("check", input ?? null, file.value);
  return (
    <div class="columns">
      <CurrentProblem.Provider value={answer.problem}>
        <section class="stack" aria-label="Settings">
          <SelectField {...option("kind")} label="The file is a" choices={KINDS} />
          <FileDrop file={file.value} onChange={(chosen) => (file.value = chosen)} />
          <TableFields table={table.value} onChange={(next) => (table.value = next)} />
          <Reading />
        </section>
      </CurrentProblem.Provider>
      {input ? (
        <Result label="Report" answer={answer}>
          {(report, isFresh) => <Report report={report} isFresh={isFresh} />}
        </Result>
      ) : (
        <p class="note">
          A log is replayed hand by hand against the rules, with its winners, totals and payouts. In
          a table of figures, each number is held against the exact one.
        </p>
      )}
    </div>
  );
}

function Reading() {
  const isLog = options.value.kind !== "figures";
  const roles = built.roles[isLog ? "log" : "figures"].join(", ");
  const isSet = Object.entries(optionsOf("check")).some(([name, text]) => name !== "kind" && text);
  return (
    <Fold title={`Columns and notation${isSet ? " (changed)" : ""}`}>
      <p class="hint">
        These are found from the file. Set one when the report asks, with ; between items.
      </p>
      <TextField
        {...option("columns")}
        label="Columns"
        hint={`A role, then a heading or a number, like ${isLog ? "winner=Result; player=2,3,4" : "house_edge=Our take"}. Roles: ${roles}.`}
      />
      {isLog && (
        <TextField
          {...option("notation")}
          label="Notation"
          hint="What a mark means, like D=tie; 0=ten; payout=gross."
        />
      )}
      <TextField
        {...option("ignore")}
        label="Set aside"
        hint="Columns, bets or rows to leave unchecked, like prediction; row 9."
      />
      {isLog && (
        <TextField
          {...option("burn")}
          label="Burn"
          hint="The cards in each burn, or the word card for the first-card rule."
        />
      )}
      {isLog && (
        <TextField
          {...option("round_to")}
          label="Smallest chip"
          isNumber
          hint="What payouts may be rounded to."
        />
      )}
      <TextField {...option("encoding")} label="Encoding" hint="Like gbk, big5 or cp1252." />
    </Fold>
  );
}

function Report({ report, isFresh }: { report: Checked; isFresh: boolean }) {
  const [summary, ...rest] = report.tables;
  const [verdict, ...counts] = summary?.notes ?? [];
  return (
    <>
      <div class={`verdict ${report.verdict}`} aria-live="polite">
        <h2>{verdict}</h2>
        <Notes notes={[...counts, ...report.notes]} />
      </div>
      {rest.map((each, n) => (
        <PrintedTable key={n} table={each} />
      ))}
      <Download
        label="Download the report"
        name="report.json"
        text={report.json}
        disabled={!isFresh}
      />
    </>
  );
}

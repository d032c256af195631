import type { Printed } from "../engine/jobs";

/** A row of more characters than this becomes a list of labelled values on a narrow screen. */
const MOST_ON_A_PHONE = 40;

const longest = (texts: string[]) => texts.reduce((most, text) => Math.max(most, text.length), 0);

export function PrintedTable({ table, title = table.title }: { table: Printed; title?: string }) {
  const { columns, numeric, rows, notes } = table;
  const width = columns
    .map((column, n) => longest([...column.split(" "), ...rows.map((row) => row[n] ?? "")]))
    .reduce((sum, characters) => sum + characters + 1, 0);
  const align = (n: number) => (numeric[n] ? "number" : undefined);
  return (
    <div class="printed">
      {title && <h3>{title}</h3>}
      {rows.length > 0 && (
        <table class={width > MOST_ON_A_PHONE ? "wide" : undefined} aria-label={table.title}>
          <thead>
            <tr>
              {columns.map((column, n) => (
                <th key={n} scope="col" class={align(n)}>
                  {column}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <tr key={index}>
                {row.map((cell, n) => (
                  <td key={n} class={align(n)} data-column={columns[n]}>
                    {numeric[n] ? <Figure text={cell} /> : cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <Notes notes={notes} />
    </div>
  );
}

/** A long fraction breaks at its stroke. */
function Figure({ text }: { text: string }) {
  const [, top, bottom] = /^(-?\d+)\/(\d+)$/.exec(text) ?? [];
  return bottom ? (
    <span>
      {top}/<wbr />
      {bottom}
    </span>
  ) : (
    <>{text}</>
  );
}

export function Notes({ notes }: { notes: string[] }) {
  return (
    <>
      {notes.map((note, n) => (
        <p key={n} class="note">
          {note}
        </p>
      ))}
    </>
  );
}

import { useEffect, useRef } from "preact/hooks";
import type { Bars } from "../engine/jobs";
import { Fold } from "../parts/fields";
import { PrintedTable } from "../parts/PrintedTable";
import { notifyOnce } from "../state/notices";

export function Distribution({ chart }: { chart: Bars }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    let isWanted = true;
    let erase: (() => void) | undefined;
    // The chart library is most of the page's script, and only this needs it.
    import("./drawBars").then(
      ({ drawBars }) => {
        if (isWanted && canvas.current) erase = drawBars(canvas.current, chart.bars);
      },
      () => notifyOnce("The chart could not load. Its figures are listed under it."),
    );
    return () => {
      isWanted = false;
      erase?.();
    };
  }, [chart]);

  const rows = chart.bars.filter((bar) => bar.height).map(({ net, chance }) => [net, chance]);
  return (
    <>
      <figure>
        <div class="chart">
          <canvas
            ref={canvas}
            role="img"
            aria-label="The chance of each final net. Its figures follow."
          />
        </div>
        <figcaption class="note">
          Blue bars are ahead, and grey ones are not.
          {chart.leftOut && ` Not drawn: results with a chance of ${chart.leftOut} together.`}
        </figcaption>
      </figure>
      <Fold title="The chart's figures">
        <PrintedTable
          title=""
          table={{
            title: "Final net",
            columns: ["Net", "Chance"],
            numeric: [true, true],
            rows,
            notes: [],
          }}
        />
      </Fold>
    </>
  );
}

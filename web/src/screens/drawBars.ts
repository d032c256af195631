import { BarController, BarElement, Chart, LinearScale, Tooltip } from "chart.js";
import type { Bars } from "../engine/jobs";

Chart.register(BarController, BarElement, LinearScale, Tooltip);
Chart.defaults.font.family = "system-ui, sans-serif";

/** Read at each drawing, so that the chart follows light and dark. */
const color = (name: string) => () =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

const axis = (text: string) => ({
  type: "linear" as const,
  title: { display: true, text, color: color("muted") as unknown as string },
  grid: { color: color("rule") },
  border: { display: false },
});

/** Draws, and returns the function that takes the drawing away. */
export function drawBars(canvas: HTMLCanvasElement, bars: Bars["bars"]) {
  const ticks = { color: color("muted"), maxTicksLimit: 6, maxRotation: 0 };
  const chart = new Chart(canvas, {
    type: "bar",
    data: {
      datasets: [
        {
          data: bars.map(({ middle, height }) => ({ x: middle, y: height })),
          backgroundColor: ({ dataIndex }) => color(bars[dataIndex]?.isAhead ? "accent" : "edge")(),
          categoryPercentage: 1,
          maxBarThickness: 48,
        },
      ],
    },
    options: {
      locale: "en",
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: "nearest", axis: "x", intersect: false },
      scales: {
        x: { ...axis("Final net"), bounds: "ticks", grid: { display: false }, ticks },
        y: {
          ...axis("Chance"),
          ticks: {
            ...ticks,
            format: { style: "percent", minimumFractionDigits: 0, maximumFractionDigits: 2 },
          },
        },
      },
      plugins: {
        tooltip: {
          displayColors: false,
          callbacks: {
            title: ([item]) => `Net ${bars[item?.dataIndex ?? 0]?.net ?? ""}`,
            label: ({ dataIndex }) => bars[dataIndex]?.chance,
          },
        },
      },
    },
  });
  const scheme = matchMedia("(prefers-color-scheme: dark)");
  scheme.onchange = () => chart.update();
  return () => {
    scheme.onchange = null;
    chart.destroy();
  };
}

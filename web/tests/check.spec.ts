import { expect, type Page } from "@playwright/test";
import { readFile } from "node:fs/promises";
import { dataFile, json } from "./command";
import { choose, downloaded, expectUsable, field, open, settled, test } from "./fixtures";

interface Report {
  verdict: string;
  findings: { message: string }[];
}

const chooseData = (page: Page, name: string) =>
  page.locator("input[type=file]").setInputFiles(dataFile(name));

async function expectReport(page: Page, words: string, name: string) {
  const { verdict, findings } = json(`validate ${words}`, dataFile(name)) as Report;
  await settled(page);
  await expect(page.locator(".verdict h2")).toContainText(verdict.toUpperCase());
  await expect(page.locator("[data-column=Message]")).toHaveText(findings.map((f) => f.message));
  expect(JSON.parse((await downloaded(page, "Download the report")).text)).toMatchObject({
    verdict,
    findings,
  });
}

test("a dropped log gets the command's verdict and findings", async ({ app }) => {
  await open(app, "screen=check");
  const name = "logs/column-per-card.csv";
  const dataTransfer = await app.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "<i>log.csv"));
      return transfer;
    },
    await readFile(dataFile(name), "utf8"),
  );
  await app.dispatchEvent(".drop", "drop", { dataTransfer });
  await expectReport(app, "log", name);
  await expect(app.locator(".verdict h2")).toHaveText("FAILED: <i>log.csv");
  await expect(app.locator("td[data-column=Kind]").first()).not.toContainText("_");
  await expectUsable(app);
});

test("a workbook of figures is read", async ({ app }) => {
  await chooseData(app, "figures/formula-cell.xlsx");
  await open(app, "screen=check&kind=figures");
  await expectReport(app, "figures", "figures/formula-cell.xlsx");
});

test("notation and columns are asked for in the page's words", async ({ app }) => {
  await open(app, "screen=check");
  await chooseData(app, "logs/digits.txt");
  const notation = field(app, "Notation");
  await expect(notation).toHaveAccessibleDescription(/“Notation” 0=WINNER; 1=WINNER; 2=WINNER/);
  await notation.fill("0=player; 1=banker; 2=tie");
  await expectReport(
    app,
    "log --notation 0=player --notation 1=banker --notation 2=tie",
    "logs/digits.txt",
  );

  await notation.fill("");
  await choose(app, "guesses.csv", "n,my guess,actual\n1,P,B\n2,B,T\n");
  await expect(app.locator(".verdict h2")).toHaveText("INCOMPLETE: guesses.csv");
  await expect(app.locator(".result")).toContainText("“Set aside” my guess");
  await expect(app.locator(".result")).not.toContainText("--");
  await field(app, "Set aside").fill("'my guess'");
  await expect(app.locator(".verdict h2")).toHaveText("PASSED: guesses.csv");
});

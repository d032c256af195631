import { render } from "preact";
import { App } from "./App";
import { start } from "./engine/engine";
import { keepOfflineCopy } from "./offline";
import { followAddress } from "./state/address";
import "./styles/base.css";
import "./styles/frame.css";
import "./styles/fields.css";
import "./styles/results.css";
import "./styles/tables.css";

followAddress();
render(<App />, document.body.appendChild(document.createElement("div")));
start();
keepOfflineCopy();

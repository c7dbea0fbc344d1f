// The door desk sends the scans that it has as soon as it is loaded, so this must be done by then.

import { host } from "../../web/assets/host.js";
import { answer } from "./requests.js";
import { tab } from "./tab.js";

host.fetch = answer;
// What is in `localStorage` outlasts the tab, and every page on the disk can read it.
host.scanItems = host.tabItems = () => tab.items;

// The web page's script. The order counts, since each of these acts as it is loaded.

import "./connect.js";
import "./install.js";
import "../../web/assets/app.js";

// The umpire's link, which has forms and no map.
import { postForms } from "./posted-forms.js";

postForms();

import { keepOffline } from "../offline/register.ts";
import "../element/point-grade.ts";
import "./views/page.ts";

keepOffline();

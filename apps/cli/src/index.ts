export { type ConsoleOptions, type RunningConsole, startConsole } from './console/start-console.ts';
export { type Report, type ReportOptions, writeReport } from './report/write-report.ts';

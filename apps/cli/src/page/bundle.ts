/** A page's code, ready to be served or inlined. */
export interface Bundle {
  script: string;
  style: string;
}

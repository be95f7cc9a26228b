// The route's one tie to the workings of a turn, which are not part of evenkeel's promise to users.
export * from 'evenkeel/internal';

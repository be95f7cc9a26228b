// This package's one tie to the journal's workings, which are not part of the checkpoint package's promise to users.
export * from '@evenkeel/checkpoint/internal';

// For evenkeel's own adapters, which must use the same copy of the runtime as the user's keel. It is no promise to users.
export * from '@evenkeel/adapter-kit/internal';

/* The folder that a report goes into. */
#ifndef RUNNER_RESULTS_FOLDER_H
#define RUNNER_RESULTS_FOLDER_H

typedef enum { FOR_A_RUN, FOR_A_COMPARISON } folder_use;

/* Makes the folder, and keeps other runs out of it until this program ends. Dies if the report
 * could not be written there, or would replace anything but an earlier report of its kind. */
void folder_claim(const char *path, folder_use use);

/* Waits until no other assay has this open folder, and has it until it is closed. */
void folder_await(int folder, const char *path);

#endif

# Unfused arithmetic gives the same weights whichever vectors the processor has.
train_lib = static_library(
  'train',
  files('learner.c', 'samples.c', 'selfplay.c', 'trainer.c'),
  c_args: ['-ffp-contract=off', '-fno-math-errno', '-fno-trapping-math'],
  override_options: get_option('optimization') == '2' ? ['optimization=3'] : [],
  dependencies: search_dep,
)
train_dep = declare_dependency(link_with: train_lib, dependencies: search_dep)

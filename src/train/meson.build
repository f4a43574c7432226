# Unfused arithmetic gives the same weights whichever vectors the processor has.
train_lib = static_library(
  'train',
  files('ultimate/learner.c', 'ultimate/samples.c', 'ultimate/selfplay.c', 'ultimate/trainer.c'),
  files('gravity/book_maker.c'),
  files('grid/chance_moves.c', 'grid/examples.c', 'grid/fit.c', 'grid/tuner.c'),
  files('patterns/bouts.c', 'patterns/course.c', 'patterns/lessons.c', 'patterns/model.c'),
  files('patterns/student.c', 'run_files.c'),
  c_args: ['-ffp-contract=off', '-fno-math-errno', '-fno-trapping-math'],
  override_options: get_option('optimization') == '2' ? ['optimization=3'] : [],
  dependencies: search_dep,
)
train_dep = declare_dependency(link_with: train_lib, dependencies: search_dep)

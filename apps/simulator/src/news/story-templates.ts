/** Words in braces are filled in for each story. Within one story a placeholder keeps its value. */
export interface StoryTemplate {
  topic: string;
  section: string;
  headlines: string[];
  leads: string[];
  sentences: string[];
}

const lines = (text: string) => text.trim().split(/\s*\n\s*/);
const template = (topic: string, section: string, headlines: string, leads: string, sentences: string) => ({
  topic,
  section,
  headlines: lines(headlines),
  leads: lines(leads),
  sentences: lines(sentences),
});

export const STORY_TEMPLATES: StoryTemplate[] = [
  template(
    'Civic Life',
    'community',
    `{town} festival brings music and crafts to {park}
     Volunteers in {town} collect {n} coats for families
     {town} community theater opens its season with a musical`,
    `Families filled {park} on {day} for the {town} Heritage Festival, a weekend of music, crafts and food.
     Volunteers from the {town} Rotary Club and local churches held their yearly celebration on {day} at {park}.`,
    `{person}, who has organized the event for {few} years, said about {n} volunteers helped.
     "It is the one weekend when the whole of {town} turns out," {person2} said.
     The {town} Community Band played on {street}, and {few} local artists showed their paintings.
     A parade of {n} floats and antique tractors started at {time} from {street}.
     {business} sponsored a quilt auction that raised {money} for the food pantry.
     Children lined up at {park} for face painting, a pie contest and {few} carnival games.
     The {county} Historical Society opened its museum to {n} visitors free of charge.
     The choir of First Baptist Church, directed by {person3}, closes the concert on {day}.`,
  ),
  template(
    'Civic information',
    'announcements',
    `{town} library announces new hours and seeks volunteers
     {county} food pantry lists its hours and asks for donations
     {town} offices announce holiday hours and how to apply for help`,
    `The {town} Public Library announced on {day} its new hours, and how residents can sign up to volunteer.
     A nonprofit in {county} gave notice on {day} of its office hours, and of how residents can apply for help.`,
    `Library Director {person} said that the nonprofit foundation has {money} in donations for its services.
     Residents may sign up at {town} City Hall at {time} on {day}, or call the office for information.
     "Anyone who lives here can apply or volunteer," coordinator {person2} said in the notice.
     The new hours take effect in {few} weeks, and about {n} members will get a notice by mail.
     County Clerk {person3} said that application forms are available at the courthouse on {street}.
     The food pantry accepted a donation of {money} from {business}, and still needs volunteers.
     The schedule and forms are posted at the {town} Public Library {few} days ahead.
     City offices on {street} close at {time} on {day}, and trash pickup runs a day late.`,
  ),
  template(
    'Emergencies and Public Safety',
    'crime',
    `Firefighters rescue two from house fire on {street}
     {town} police arrest suspect after armed robbery
     Deputies charge {town} man in string of burglaries`,
    `Police and firefighters were called to {street} in {town} on {day}, where two people were injured and a suspect was arrested.
     The {county} Sheriff's Office arrested a suspect on {day} after an emergency call from {street}.`,
    `Police Chief {person} said that officers reached the scene within {few} minutes.
     One victim was taken by ambulance to {hospital} at about {time} with serious injuries.
     "We are lucky that nobody was killed," Fire Chief {person2} said on {day}.
     The suspect is held in the {county} Jail on felony charges, with bond set at {money}.
     Investigators recovered a handgun and stolen property from a vehicle near {park}.
     The {town} Fire Department sent {few} crews, and the fire marshal is investigating.
     Prosecutor {person3} said that more charges may follow as detectives question {few} witnesses.
     Anyone who saw the crime near {business} is asked to call the {town} Police Department.`,
  ),
  template(
    'Health',
    'health',
    `Flu cases rise in {county} as clinics offer vaccines
     {hospital} opens clinic for cancer patients
     {town} doctors urge screening for diabetes and heart disease`,
    `The {county} Health Department reported {n} new cases of influenza on {day} and urged patients to get vaccinated.
     {hospital} opened a clinic on {day} that offers screening and treatment to patients from {town}.`,
    `Dr. {person} said that the hospital admitted {few} patients with the virus last week.
     "The vaccine is still the best protection against severe illness," nurse {person2} said.
     Free flu shots and blood pressure checks begin at {time} at the clinic on {street}.
     Symptoms include fever and cough, and doctors in {town} say they last about {few} days.
     A grant of {money} pays for mental health care and for {few} more nurses.
     About {n} patients in {county} travel an hour or more for cancer treatment.
     Health director {person3} said that Medicaid and most insurance cover the tests.
     Physicians at {hospital} have treated {n} people for the infection this season.`,
  ),
  template(
    'Education',
    'education',
    `{town} school board approves raises for teachers
     Students at {school} improve reading and math scores
     {school} adds college courses for seniors`,
    `The {town} Board of Education approved a new curriculum and raises for teachers at its meeting on {day}.
     Students at {school} scored above the state average in reading and math, the district said on {day}.`,
    `Superintendent {person} said that enrollment grew by {n} students this school year.
     "Our teachers earned this in the classroom," Principal {person2} told parents on {day}.
     The district will spend {money} on tutoring, textbooks and {few} new classrooms.
     Seniors at {school} can earn up to {few} college credits before graduation.
     {person3}, who teaches science, said that {n} pupils joined the after-school program.
     Kindergarten registration opens at {time} at the elementary school on {street}.
     {business} funds {few} scholarships for graduates who go on to a university.
     The school board reviews test scores and attendance for {town} again in {few} weeks.`,
  ),
  template(
    'Transportation Systems',
    'traffic',
    `Bridge repairs to close Route {n} near {town}
     {town} adds bus routes as road work slows traffic
     Highway crews begin resurfacing {street} in {town}`,
    `The Missouri Department of Transportation will close the highway bridge near {town} on {day} for repairs.
     Road construction on {street} will narrow traffic to one lane from {day}, and {town} buses will take a detour.`,
    `Traffic engineer {person} said that drivers should expect delays of {few} minutes.
     "That bridge carries far more trucks than it was built for," {person2} said.
     Crews will resurface {few} miles of highway and build a roundabout at {street}.
     The {money} road project adds turn lanes, signals and a sidewalk to {park}.
     Transit manager {person3} said that the first bus leaves the station at {time}.
     About {n} vehicles an hour use the interchange between {town} and {town2}.
     Amtrak passengers will ride a shuttle for {few} days while the rail crossing is rebuilt.
     A signed detour sends motorists along Route {n} until the lanes reopen on {day}.`,
  ),
  template(
    'Environment and Planning',
    'environment',
    `Drought lowers river and strains wetlands near {town}
     {county} plans to restore prairie and protect wildlife habitat
     Tests find pollution in creek that runs through {town}`,
    `The Missouri Department of Conservation will restore {n} acres of wetland and prairie near {town}, it said on {day}.
     Water samples from the creek at {park} show pollution that threatens fish and wildlife, scientists said on {day}.`,
    `Biologist {person} said that {few} native species have returned to the watershed.
     "Clean water starts with what we do on the land," {person2} said beside the river.
     The Environmental Protection Agency gave {money} to clean up the old landfill on {street}.
     Drought has left rainfall in {county} {few} inches below normal this year.
     Crews will plant {n} trees along the stream to slow erosion and flooding.
     The land use plan keeps forest and habitat between {town} and {town2} undeveloped.
     Conservation agent {person3} counted {n} migrating birds at the lake on {day}.
     A warmer climate brings algae to the reservoir near {town} about {few} weeks earlier.`,
  ),
  template(
    'Economic Development',
    'business',
    `{business} to add {n} jobs with {town} expansion
     New businesses open downtown as {town} sales grow
     Manufacturer invests in new plant near {town}`,
    `{business} will invest {money} to expand in {town} and hire {n} workers, the company announced on {day}.
     A manufacturer will open a plant on {street} and create {n} jobs, the {town} Chamber of Commerce said on {day}.`,
    `Chief executive {person} said that sales and profits grew {few} percent last year.
     "This investment shows that {town} is open for business," {person2} said.
     Unemployment in {county} has fallen for {few} months as employers raise wages.
     The company bought a warehouse on {street} with a bank loan of {money}.
     Economic development director {person3} said that {few} retailers are seeking storefronts.
     Suppliers in {town2} expect their revenue to rise when production starts in {few} months.
     A job fair for about {n} applicants opens at {time} on {day}.
     Small business owners in {town} say that prices and interest rates still slow the market.`,
  ),
  template(
    'Political life',
    'politics',
    `{person} announces campaign for state Senate seat
     Candidates debate in {town} ahead of primary election
     {county} voters to decide close race for state House`,
    `Republican {person} announced a campaign for the Missouri Senate on {day}, challenging Democrat {person2} in the election.
     Candidates for the Missouri House debated before {n} voters in {town} on {day}, weeks ahead of the primary election.`,
    `The campaign of {person} has raised {money}, according to its latest filing.
     "Voters in {county} want a senator who listens," {person2} told supporters.
     The incumbent won the last election by {n} votes after {few} terms in the legislature.
     Party chair {person3} said that the governor will endorse a candidate on {day}.
     Republicans and Democrats disagree over a bill that lawmakers in Jefferson City passed by {few} votes.
     Polls open at {time}, and {n} absentee ballots have already been cast.
     A rally at {park} drew {n} people who oppose the proposed amendment.
     Both candidates will campaign in {town2} before a second debate in {few} weeks.`,
  ),
  template(
    'Sports',
    'sports',
    `{town} Tigers beat {town2} to win district championship
     Late touchdown lifts {town} past {town2} in playoff game
     {person2} leads {town} football team to overtime win`,
    `The {town} Tigers beat {town2} in overtime on {day} night to win the district football championship.
     Quarterback {person2} threw the winning touchdown on {day} as {school} defeated {town2} in the playoffs.`,
    `Coach {person} said that the defense won the game with {few} stops in the second half.
     "We never stopped believing in this team," senior {person2} said after the win.
     {person3} rushed for {n} yards and scored twice in the fourth quarter.
     The Tigers trailed by {few} points at halftime in front of {n} fans.
     {school} has now won {few} straight games and leads the conference.
     The state tournament semifinal kicks off at {time} on {day} in {town2}.
     A field goal with {few} seconds left tied the score for {town}.
     {town2} ends its season with {few} victories, its best record under its coach.`,
  ),
];

git init -q -b main .
printf 'journal.txt\nsetup.sh\n' > .git/info/exclude
echo one > a.txt && seq 9 > b.txt && git add . && git -c user.name=n -c user.email=n@test commit -qm first
echo two >> a.txt && git mv b.txt c.txt && echo new > d.txt
